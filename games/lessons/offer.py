"""What a mode shows a new player in place of a page that would start a ranked game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from games.cards.engine.rules import Rules
from games.lessons.services import is_new_to, mark_known
from games.players.credentials import player_of


def lesson_offer(request: HttpRequest, rules: Rules) -> HttpResponse | None:
    """None unless the player is new to the game. Both answers lead back to the same address."""
    player = player_of(request)
    if player and request.GET.get("lesson") == "skip":  # A link, which saves a form's redirect.
        mark_known(player, rules.id)
        return None
    if not player or not is_new_to(player, rules):
        return None
    response = render(request, "lessons/offer.html", {"rules": rules, "next": request.path})
    add_never_cache_headers(response)  # Or going back would show it again.
    return response

"""What a player is told on signing in."""

from django.contrib import messages
from django.http import HttpRequest
from django.template.loader import render_to_string

from games.daily.services import played_by_both
from games.players.models import Player


def tell_of_unranked_attempts(
    guest: Player, account: Player, request: HttpRequest | None = None, **_: object
) -> None:
    attempts = played_by_both(guest, account).select_related("game", "daily")
    if request and attempts:
        context = {"attempts": attempts.order_by("-daily__date")}
        messages.info(request, render_to_string("daily/played_by_both.html", context))

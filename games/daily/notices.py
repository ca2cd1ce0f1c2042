"""What a player is told on signing in."""

from django.contrib import messages
from django.http import HttpRequest
from django.template.loader import render_to_string

from games.daily.services import played_by_both
from games.players.models import Player


def tell_of_unranked_attempts(request: HttpRequest, guest: Player, account: Player) -> None:
    attempts = played_by_both(guest, account).select_related("game", "daily")
    if attempts:
        context = {"attempts": attempts.order_by("-daily__date")}
        messages.info(request, render_to_string("daily/played_by_both.html", context))

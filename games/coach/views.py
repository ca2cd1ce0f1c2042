from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.players.services import player_for


@require_POST
def review_as_guest(request: HttpRequest, id: str) -> HttpResponse:
    """Makes the visitor a guest first, since only a player can join the coach's queue."""
    player_for(request)
    return redirect(reverse("replays:game", args=[id], query={"review": "now"}))

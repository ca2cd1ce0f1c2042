from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.players.services import player_for


@require_POST
def review_as_guest(request: HttpRequest, id: str) -> HttpResponse:
    """A place in the queue needs a player, which a visitor to a shared replay may not yet be."""
    player_for(request)
    return redirect(reverse("replays:game", args=[id], query={"review": "now"}))

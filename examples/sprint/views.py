from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from examples.sprint import services
from games.play.pages import table_context
from games.play.services import own_game
from games.players.services import player_for


def start(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "sprint/start.html")
    return redirect(services.start(player_for(request), timezone.now()))


def table(request: HttpRequest, id: str) -> HttpResponse:
    return render(request, "play/table.html", table_context(own_game(request.user, id)))


def outcome(request: HttpRequest, id: str) -> HttpResponse:
    """The table shows this once the game is over."""
    return render(request, "sprint/outcome.html", {"game": own_game(request.user, id)})

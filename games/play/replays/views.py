from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from games.deals.models import Deal
from games.play.replays import services
from games.play.replays.recording import Replay
from games.players.credentials import player_of


def _context(deal: Deal, replay: Replay) -> dict[str, object]:
    rules = deal.position.rules
    setup = {"rules": asdict(rules), "replay": replay.model_dump()}
    return {"rules": rules, "replay": replay, "setup": setup}


@require_safe
def game(request: HttpRequest, id: str) -> HttpResponse:
    now = timezone.now()
    game, deal = services.watchable_game(id, player_of(request), now)
    context = _context(deal, services.replay_of(game, deal))
    context |= {
        "game": game,
        "deal": deal if deal.is_open(now) else None,
        "is_reviewable": services.is_reviewable(deal, now),
    }
    return render(request, "replays/game.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def solution(request: HttpRequest, id: str) -> HttpResponse:
    now, viewer = timezone.now(), player_of(request)
    deal = services.solved_deal(id, now)
    if request.method == "POST":
        services.accept_as_hint(deal, viewer, now)
        return redirect("replays:solution", id)
    try:
        replay = services.solution_of(deal, viewer, now)
    except services.WouldBeAHint as refusal:
        return render(request, "replays/hint.html", {"detail": refusal}, status=refusal.status)
    return render(request, "replays/solution.html", _context(deal, replay) | {"deal": deal})

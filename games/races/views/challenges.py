from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from games.players.services import player_for
from games.races import schemas
from games.races.services import challenges
from games.races.views.forms import offers_a_new_race, posted, to_table
from games.web.links import link_to


@require_POST
def issue(request: HttpRequest) -> HttpResponse:
    game_id = posted(request, schemas.FinishedGame).game
    return redirect(challenges.issue(request.user, game_id, timezone.now()))


@require_http_methods(["GET", "HEAD", "POST"])
@offers_a_new_race
def show(request: HttpRequest, id: str) -> HttpResponse:
    challenge = challenges.find(id)
    if request.method == "POST":
        return to_table(challenges.accept(challenge, player_for(request), timezone.now()))
    context = {
        "game": challenge.game,
        "run": (run := challenges.to_beat(challenge)),
        "run_order": (-run.score, run.score_ms, run.score_moves),
        "link": link_to(request, challenge.get_absolute_url()),
        "attempts": challenges.attempts(challenge),
    }
    return render(request, "races/challenge.html", context)

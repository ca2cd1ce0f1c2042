"""A tournament's own link: the way in, the standings and the round to watch, then its result."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.players.credentials import player_of
from games.players.forms import GuestNameForm
from games.players.services import player_for
from games.races.roster import Roster
from games.races.views.screen import way_in, winner_of
from games.tournaments.models import Placing, Tournament
from games.tournaments.services import entering
from games.tournaments.standings import Standings, find
from games.tournaments.views.results import podium, result_context
from games.web.refusals import Conflict, Forbidden, NotFound


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def show(request: HttpRequest, id: str) -> HttpResponse:
    """A POST joins. A GET never does, since chat apps open links to preview them."""
    try:
        tournament, player, now = find(id), player_of(request), timezone.now()
    except NotFound as refusal:
        words = {"title": refusal.title, "detail": refusal}
        return render(request, "tournaments/missing.html", words, status=refusal.status)
    if tournament.finished_at:
        final = result_context(tournament, player, request.GET.get("page", ""))
        return render(request, "tournaments/result.html", final)
    try:
        entering.check_may_join(tournament, player)
        barred = ""
    except (Conflict, Forbidden) as refusal:
        barred = str(refusal)
    form = GuestNameForm(request)
    if not barred and form.is_valid():
        entering.join(id, form.save(), now)
        return redirect(tournament)

    entry = player and entering.entry_of(tournament, player)
    in_play = Placing.objects.select_related("game", "round").filter(round__is_scored=False)
    result = in_play.filter(entry=entry).first() if entry else None
    if result and result.game and not result.game.is_over(now):
        return redirect(result.game)
    context = _live_context(request, tournament) | {
        "has_joined": entry and not entry.has_left and not entry.is_removed,
        "barred": barred,
        "name_form": form,
        "played": result,
    }
    return render(request, "tournaments/tournament.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, id: str) -> HttpResponse:
    tournament = find(id)
    context = _live_context(request, tournament)
    if tournament.finished_at:
        context["podium"] = podium(Standings(tournament))
    elif tournament.phase == "break":
        standings = Standings(tournament)
        if standings.race_id and standings.winning_seat:
            roster = Roster.load(standings.race_id, timezone.now())
            context["winner"] = winner_of(roster, standings.winning_seat)
    return render(request, "tournaments/screen.html", context)


def _live_context(request: HttpRequest, tournament: Tournament) -> dict[str, object]:
    path = tournament.get_absolute_url()
    return {
        "tournament": tournament,
        "rules": tournament.rules,
        "is_host": request.user.is_authenticated and request.user.pk == tournament.host_id,
        "way_in": tournament.takes_entries
        and way_in(request, path, tournament.code, "tournaments:index"),
    }


@require_POST
def leave(request: HttpRequest, id: str) -> HttpResponse:
    entering.leave(id, player_for(request), timezone.now())
    return redirect("tournaments:tournament", id)

"""The host's pages. Starting, pausing and ending go through the API."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.leaderboards.leagues.services import roster_for
from games.players.credentials import player_of
from games.players.services import player_for
from games.tournaments.forms import TermsForm
from games.tournaments.services import hosting
from games.tournaments.standings import Standings
from games.web.refusals import Forbidden, Refusal
from games.web.repeats import once


@once
@require_http_methods(["GET", "HEAD", "POST"])
def open_tournament(request: HttpRequest) -> HttpResponse:
    """With `?league=`, for that league's members."""
    visitor, league_id = player_of(request), request.GET.get("league")
    league = roster_for(visitor, league_id).league if league_id else None
    form, status = TermsForm(visitor, initial={"variant": league and league.variant}), 200
    if request.method == "POST":
        form, status = TermsForm(visitor, request.POST), Refusal.status
        try:
            if form.is_valid():
                return redirect(form.save(player_for(request), league, timezone.now()))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {"form": form, "league": league}
    return render(request, "tournaments/open.html", context, status=status)


@require_safe
@never_cache
def players(request: HttpRequest, id: str) -> HttpResponse:
    standings, player = Standings.load(id), player_of(request)
    if not player or player.id != standings.tournament.host_id:
        raise Forbidden(_("Only the host of a tournament can remove its players."))
    if standings.tournament.finished_at:
        return redirect(standings.tournament)
    rows = sorted(standings.rows, key=lambda row: row["name"].casefold())
    context = {"tournament": standings.tournament, "rows": rows}
    return render(request, "tournaments/players.html", context)


@require_POST
def remove(request: HttpRequest, id: str, entry: str) -> HttpResponse:
    hosting.remove(id, request.user, entry, timezone.now())
    messages.success(request, _("Removed."))
    return redirect("tournaments:players", id)

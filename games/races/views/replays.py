"""Two racers' games on one clock."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.deals.models import Deal
from games.play.replays.recording import record
from games.play.replays.services import refuse_unmarked_help
from games.players.credentials import player_of
from games.races.models import Race, Seat
from games.races.roster import Roster
from games.races.runs import key_of, timed_moves
from games.races.views.forms import offers_a_new_race
from games.races.views.plots import COLOURS
from games.web.refusals import Conflict


@require_safe
@offers_a_new_race
def side_by_side(request: HttpRequest, id: str) -> HttpResponse:
    """The visitor against the best of the others, unless `left` and `right` name other seats."""
    now, viewer = timezone.now(), player_of(request)
    roster = Roster.load(id, now)
    race, own = roster.race, roster.seat_of(viewer)
    if not race.has_result or not race.deal or len(roster.seats) < 2:
        raise Conflict(_("A race's replays open once it has finished."))
    if roster.computers:
        refuse_unmarked_help(race.deal, viewer, now)  # The computer's moves may show how to win.
    seats = sorted((seat for seat, _ in roster.ranked), key=lambda seat: seat != own)
    numbered = {str(seat.number): seat for seat in seats}
    sides = {
        side: numbered.get(request.GET.get(side, "").strip(), usual)
        for side, usual in zip(("left", "right"), seats, strict=False)
    }
    replays = [_replay(race, race.deal, seat) for seat in sides.values()]
    context = {
        "race": race,
        "own": own,
        "seats": roster.seats,
        "sides": [(side, seat, roster.seats.index(seat) % COLOURS) for side, seat in sides.items()],
        "setup": {"rules": asdict(race.rules), "replays": replays},
    }
    return render(request, "races/replays.html", context)


def _replay(race: Race, deal: Deal, seat: Seat) -> dict[str, object]:
    log = timed_moves(deal, key_of(race, seat))
    recording = record(deal.position, [move for move, _ in log])
    return recording.model_dump() | {"times_ms": [at_ms for _, at_ms in log]}

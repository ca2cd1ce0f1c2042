"""A race that has started: whether it is over, and with what result."""

from datetime import datetime

from games.deals.models import Deal
from games.play.models import MILLISECOND, LoggedMove
from games.play.services import end_games
from games.races.models import Race, Readiness, Seat
from games.races.order import deciding_score, is_final, ranks
from games.races.runs import run_of, standing_of
from games.races.services.rating import rate

FIRST_MOVE_MS = 45_000


def judge(race: Race, seats: list[Seat], now: datetime) -> None:
    standings, cards = [standing_of(race, seat, now) for seat in seats], race.rules.cards
    for seat, standing in zip(seats, standings, strict=True):
        seat.done |= standing.over
        seat.offline &= not seat.done
    final = all(seat.done for seat in seats) or is_final(standings, cards)
    if race.kind == Race.Kind.QUICK and _has_a_non_starter(race, seats, final, now):
        abort(race, seats, Race.Abort.NO_MOVE, now)
    elif final:
        _finish(race, seats, now)
    else:
        for seat in seats:
            seat.deciding_score = None if seat.done else deciding_score(standings, cards)
        race.due_at = next_due(race, seats, now)


def _has_a_non_starter(race: Race, seats: list[Seat], final: bool, now: datetime) -> bool:
    """Judged from the log, so the answer is the same however late it is asked for."""
    in_time = LoggedMove.objects.filter(game__seat__race=race, seq=1, at_ms__lt=FIRST_MOVE_MS)
    started = set(in_time.values_list("game", flat=True))
    too_late = final or race.clock_ms(now) >= FIRST_MOVE_MS
    return any(seat.game_id not in started and (too_late or seat.done) for seat in seats)


def next_due(race: Race, seats: list[Seat], now: datetime) -> datetime:
    assert race.starts_at is not None
    moments = [run_of(race, seat).times[-1] for seat in seats if not seat.game_id]
    if race.kind == Race.Kind.QUICK:
        moments.append(FIRST_MOVE_MS)
    ahead = [ms * MILLISECOND for ms in moments if ms > race.clock_ms(now)]
    return race.starts_at + min([race.limit, *ahead])


def _finish(race: Race, seats: list[Seat], now: datetime) -> None:
    _close(race, seats, now)
    places = ranks([standing_of(race, seat, now) for seat in seats])
    for seat, rank in zip(seats, places, strict=True):
        seat.rank = rank
    if race.rated and any(seat.game and seat.game.held for seat in seats):
        race.rated, race.rating_withheld = False, True
    if race.rated:
        rate(race, seats, now)


def abort(race: Race, seats: list[Seat], cause: Race.Abort, now: datetime) -> None:
    race.aborted, race.rated = cause, False
    _close(race, seats, now)
    Readiness.objects.filter(seat__race=race).delete()


def _close(race: Race, seats: list[Seat], now: datetime) -> None:
    race.finished_at = min(now, (race.starts_at or now) + race.limit)
    race.due_at = race.called_at = None
    for seat in seats:
        seat.done, seat.offline, seat.deciding_score = True, False, None
    end_games([seat.game_id for seat in seats if seat.game_id], now)
    Deal.objects.filter(id=race.deal_id or "", opens_at=None).update(opens_at=now)

"""A race that has started: whether it is over, and with what result."""

from datetime import datetime

from games.deals.models import Deal
from games.live.heartbeat import heartbeat
from games.play.models import MILLISECOND, LoggedMove
from games.play.services import end_games
from games.races.models import FIRST_MOVE_MS, Race, Readiness, Seat
from games.races.order import Standing, deciding_score, is_final, ranks
from games.races.runs import run_of, standing_of
from games.races.services.rating import rate


def judge(race: Race, seats: list[Seat], now: datetime) -> None:
    """Judges as of the time up to which every server has answered its moves."""
    judged = heartbeat.judged_until(now)
    standings, cards = [standing_of(race, seat, judged) for seat in seats], race.rules.cards
    for seat, standing in zip(seats, standings, strict=True):
        seat.done |= standing.over
        seat.offline &= not seat.done
        seat.deciding_score = None
    is_decided = all(seat.done for seat in seats) or is_final(standings, cards)
    idle = _without_first_move(race, seats)
    is_late = race.clock_ms(judged) >= FIRST_MOVE_MS
    is_off = any(seat.done or is_late for seat in idle)
    if not (is_decided or is_off):
        for seat in seats:
            seat.deciding_score = None if seat.done else deciding_score(standings, cards)
        race.due_at = next_due(race, seats, judged)
    elif (safe_at := _safe_to_end_at(race, seats, now)) > judged:
        race.due_at = safe_at
    elif idle and not any(standing.score == cards for standing in standings):
        _cut_off(seats, Seat.CutOff.DECIDED)
        _cut_off(idle if is_late else [], Seat.CutOff.NO_MOVE)
        abort(race, seats, Race.Abort.NO_MOVE, now)
    else:
        _finish(race, seats, bool(idle), now)


def _without_first_move(race: Race, seats: list[Seat]) -> list[Seat]:
    """Judged from the log, so the answer is the same however late it is asked for."""
    if not race.has_first_move_limit:
        return []
    in_time = LoggedMove.objects.filter(game__seat__race=race, seq=1, at_ms__lt=FIRST_MOVE_MS)
    started = set(in_time.values_list("game", flat=True))
    return [seat for seat in seats if seat.game_id not in started]


def _safe_to_end_at(race: Race, seats: list[Seat], now: datetime) -> datetime:
    """After the deciding move and any pause: an earlier or a kept move could change the order."""
    assert race.starts_at is not None
    games = [seat.game for seat in seats if seat.game]
    if all(game.ended_at for game in games):
        return race.created_at  # No move is still to come.
    last = max(game.ended_at or race.starts_at + game.score_ms * MILLISECOND for game in games)
    return race.clock_time(min(last + MILLISECOND, now))


def next_due(race: Race, seats: list[Seat], now: datetime) -> datetime:
    assert race.starts_at is not None
    moments = [run_of(race, seat).times[-1] for seat in seats if not seat.game_id]
    if race.has_first_move_limit:
        moments.append(FIRST_MOVE_MS)
    ahead = [ms * MILLISECOND for ms in moments if ms > race.clock_ms(now)]
    return race.starts_at + min([race.limit, *ahead])


def _cut_off(seats: list[Seat], cause: Seat.CutOff) -> None:
    for seat in seats:
        if not seat.done:
            seat.cut_off = cause


def _finish(race: Race, seats: list[Seat], someone_idle: bool, now: datetime) -> None:
    _cut_off(seats, Seat.CutOff.DECIDED)
    _close(race, seats, now)
    standings = [standing_of(race, seat, now) for seat in seats]
    for seat, rank in zip(seats, ranks(standings), strict=True):
        seat.rank = rank
    if not race.rated:
        return
    if someone_idle:
        race.unrated_for = Race.Unrated.NO_MOVE
    elif _kept_moves_decided(race, seats, standings):
        race.unrated_for = Race.Unrated.OUTAGE
    elif any(seat.game and seat.game.held for seat in seats):
        race.rating_withheld = True
    else:
        return rate(race, seats, now)
    race.rated = False


def _kept_moves_decided(race: Race, seats: list[Seat], standings: list[Standing]) -> bool:
    """Whether moves that counted at a pause won the game, or made the order what it is."""
    without = list(standings)
    for index, (seat, standing) in enumerate(zip(seats, standings, strict=True)):
        if standing.score_ms in race.pauses_ms:
            if standing.score == race.rules.cards:
                return True
            without[index] = run_of(race, seat).at(standing.score_ms - 1)
    return ranks(without) != ranks(standings)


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

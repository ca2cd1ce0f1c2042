"""A race's life, in order: opened, waiting, started, judged, finished and rated.

Every change happens inside `lock_race`, which then takes the race as far as it can go. Locks are
taken in one order: race, games, ratings. docs/architecture.md has a diagram.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Count, Q

from games.cards.engine.rules import Rules
from games.deals.models import Deal
from games.deals.services import take
from games.live.heartbeat import heartbeat
from games.live.lifecycle import Lifecycle
from games.live.models import LEASE
from games.live.presence import present
from games.play.endings import end_game
from games.play.models import MILLISECOND, Game, LoggedMove
from games.play.services import as_dealt, change_game
from games.races.events import races
from games.races.minutes import usual_minutes
from games.races.models import OFFLINE_AFTER, Race, Seat
from games.races.order import Standing, deciding_score, half_won_ms, is_final, ranks
from games.races.roster import Roster
from games.races.runs import before_pause, run_of, standing_of
from games.races.services.dealing import deal_to
from games.races.services.rating import rate
from games.web.hooks import Hook
from games.web.outages import after_commit

COUNTDOWN = timedelta(seconds=3)
ROOM_LIFE = timedelta(hours=1)  # From when anyone was last there.
ABSENCE = timedelta(seconds=60)
HOST_GONE_AFTER = timedelta(minutes=2)
# How often the scheduler looks at a race that waits on a deal or a score.
RECHECK = timedelta(seconds=2)

# Runs in the transaction that finishes a race, or that restores a held win in it.
after_race = Hook[[Race, list[Seat]]]()


@contextmanager
def open_race(rules: Rules, kind: str, now: datetime, **terms: Any) -> Iterator[Roster]:
    """A new race, to seat its first players in. Without a `deal` among its terms, it takes one."""
    with transaction.atomic():
        terms["deal"] = terms["deal"] if "deal" in terms else take(rules)
        terms["minutes"] = terms.get("minutes") or usual_minutes(rules)
        race = Race.objects.create(kind=kind, variant=rules.id, created_at=now, **terms)
        yield (roster := Roster(race.as_stored(), [], now))
        lifecycle.settle(roster, now)


def _step(roster: Roster, now: datetime, judged: datetime) -> None:
    if roster.race.finished_at is None:
        (_wait if roster.race.is_waiting else _judge)(roster, judged)


def _save(roster: Roster, announce: bool) -> None:
    if roster.save(announce):
        races.publish_on_commit(roster.race.id, roster.event())


# Waiting


def _wait(roster: Roster, judged: datetime) -> None:
    race, now = roster.race, roster.now
    leavers = [seat for seat in roster.racers if seat.game and seat.game.ended_at]
    can_be_replaced = race.wait_seconds is None or race.size - len(roster.computers) > 2
    if leavers == roster.racers or (leavers and not can_be_replaced):
        return abort(roster, Race.Abort.LEFT)
    for seat in leavers:
        roster.seats.remove(seat)
        Seat.objects.filter(id=seat.id).delete()

    ready_at = present(race.id, now - LEASE) if any(s.ready for s in roster.racers) else {}
    for seat in roster.racers:
        seat.ready = str(seat.id) in ready_at
        seat.learning &= not seat.ready
    _replace_absent_host(roster, judged)
    all_ready = len(roster.seats) == race.size and all(seat.ready for seat in roster.seats)

    race.expires_at = _expiry(roster, all_ready)
    if race.expires_at <= judged and not all_ready:
        return abort(roster, Race.Abort.EXPIRED)
    if race.deal_id is None and ready_at:
        deal_to(roster)
    race.due_at = min([race.expires_at, *(at + LEASE for at in ready_at.values())])
    if ready_at and (all_ready or not race.deal_id):
        race.due_at = now + RECHECK

    # A lease outlives a killed process by some seconds, so each must be renewed after the call.
    race.called_at = (race.called_at or now) if all_ready and race.deal_id else None
    if race.called_at and all(ready_at[str(s.id)] >= race.called_at for s in roster.racers):
        _start(roster)
    return None


def _replace_absent_host(roster: Roster, judged: datetime) -> None:
    host, here = roster.host, [seat for seat in roster.racers if seat.ready]
    if here and host and not host.ready and host.heard_at <= judged - HOST_GONE_AFTER:
        roster.race.host_seat = here[0].number


def _expiry(roster: Roster, all_ready: bool) -> datetime:
    """Only a wait for players counts. With them all there, it waits for a deal or the server."""
    race, now = roster.race, roster.now
    if race.wait_seconds is None:
        return max(now if seat.ready else seat.heard_at for seat in roster.racers) + ROOM_LIFE
    if race.expires_at and (race.deal_id or not all_ready):
        return race.expires_at
    return now + timedelta(seconds=race.wait_seconds)


# Starting


def _start(roster: Roster) -> None:
    race = roster.race
    race.starts_at = roster.now + COUNTDOWN
    race.called_at = race.expires_at = race.resumes_at = None
    times = {"opens_at": race.starts_at, "closes_at": race.starts_at + race.limit}
    for game in roster.games:
        change_game(game, **times, **as_dealt(race.deal_id))
    for seat in roster.seats:
        seat.heard_at = race.starts_at
    race.due_at = _next_deadline(roster, roster.now)


def _next_deadline(roster: Roster, after: datetime) -> datetime:
    race = roster.race
    assert race.starts_at is not None
    moments = [run_of(race, seat).times[-1] for seat in roster.seats if not seat.game_id]
    moments += [race.first_move_ms] if race.first_move_ms else []
    ahead = [ms * MILLISECOND for ms in moments if ms > race.clock_ms(after)]
    return race.starts_at + min([race.limit, *ahead])


# Judging


def _judge(roster: Roster, judged: datetime) -> None:
    race, seats, cards = roster.race, roster.seats, roster.race.rules.cards
    _end_absent_games(roster, judged)
    _begin_last_minute(roster)
    standings = [standing_of(race, seat, judged) for seat in seats]
    for seat, standing in zip(seats, standings, strict=True):
        seat.done |= standing.over
        seat.offline = not seat.done and seat.heard_at <= judged - OFFLINE_AFTER
        seat.deciding_score = None
    idle = _without_first_move(roster)
    is_late = race.clock_ms(judged) >= (race.first_move_ms or 0)
    is_off = any(seat.done or is_late for seat in idle)
    is_decided = all(seat.done for seat in seats) or is_final(standings, cards)

    if not (is_decided or is_off):
        race.due_at = _next_deadline(roster, judged)
        if score := deciding_score(standings, cards):
            race.due_at = min(race.due_at, judged + RECHECK)
            for seat in seats:
                seat.deciding_score = None if seat.done else score
    elif (safe_at := _safe_to_end_at(roster)) > judged:
        race.due_at = safe_at
    elif idle and not any(standing.score == cards for standing in standings):
        _cut_off(seats, Seat.CutOff.DECIDED)
        _cut_off(idle if is_late else [], Seat.CutOff.NO_MOVE)
        abort(roster, Race.Abort.NO_MOVE)
    else:
        _finish(roster, someone_idle=bool(idle))


def _end_absent_games(roster: Roster, judged: datetime) -> None:
    for seat in roster.racers:
        if seat.game and not seat.game.is_over(judged) and seat.heard_at <= judged - ABSENCE:
            seat.cut_off = Seat.CutOff.ABSENT
            end_game(seat.game, roster.now)


def _begin_last_minute(roster: Roster) -> None:
    """Brings the close forward once half the racers have won, where the race's terms say so.

    Computers do not count, since none of them is kept waiting.
    """
    race = roster.race
    if race.after_half_ms is None or race.closes_ms is not None:
        return
    assert race.starts_at is not None
    standings = [standing_of(race, seat, roster.now) for seat in roster.racers]
    if (won_ms := half_won_ms(standings, race.rules.cards)) is not None:
        race.closes_ms = min(won_ms + race.after_half_ms, race.limit_ms)
        closes_at = race.starts_at + race.limit
        for game in roster.games:
            if game.ended_at is None and game.closes_at != closes_at:
                change_game(game, closes_at=closes_at)


def _without_first_move(roster: Roster) -> list[Seat]:
    """Judged from the log, so the answer is the same however late it is asked for."""
    if not (limit := roster.race.first_move_ms):
        return []
    in_time = {game.id for game in roster.games if game.score_moves and game.score_ms < limit}
    if unsure := [game.id for game in roster.games if game.seq and game.id not in in_time]:
        firsts = LoggedMove.objects.filter(game__in=unsure, seq=1, at_ms__lt=limit)
        in_time.update(firsts.values_list("game", flat=True))
    return [seat for seat in roster.racers if seat.game_id not in in_time]


def _safe_to_end_at(roster: Roster) -> datetime:
    """After the deciding move and any pause: an earlier or a kept move could change the order."""
    race, games = roster.race, roster.games
    assert race.starts_at is not None
    if all(game.ended_at for game in games):
        return race.created_at  # No move is still to come.
    last = max(game.ended_at or race.starts_at + game.score_ms * MILLISECOND for game in games)
    return race.clock_time(min(last + MILLISECOND, roster.now))


def _cut_off(seats: list[Seat], cause: Seat.CutOff) -> None:
    for seat in seats:
        if not seat.done:
            seat.cut_off = cause


# Finishing and rating


def _finish(roster: Roster, someone_idle: bool) -> None:
    race, seats = roster.race, roster.seats
    _cut_off(seats, Seat.CutOff.DECIDED)
    _close(roster)
    standings = [standing for _, standing in roster.standings]
    for seat, rank in zip(seats, ranks(standings), strict=True):
        seat.rank = rank
    race.rated &= not any(seat.kind == "bot" for seat in seats)  # One may have become so since.
    if race.rated:
        if someone_idle:
            race.unrated_for = Race.Unrated.NO_MOVE
        elif _kept_moves_decided(roster, standings):
            race.unrated_for = Race.Unrated.OUTAGE
        else:
            race.rating_withheld = any(game.held for game in roster.games)
        race.rated = not (race.unrated_for or race.rating_withheld)
    if race.rated:
        rate(race, seats, roster.now)
    after_race(race, seats)


def _kept_moves_decided(roster: Roster, standings: list[Standing]) -> bool:
    """Whether moves that counted at a pause won the game, or made the order what it is."""
    race, without = roster.race, list(standings)
    for index, (seat, standing) in enumerate(zip(roster.seats, standings, strict=True)):
        if standing.score_ms in race.pauses_ms:
            if standing.score == race.rules.cards:
                return True
            without[index] = before_pause(race, seat, standing.score_ms)
    return ranks(without) != ranks(standings)


def abort(roster: Roster, cause: Race.Abort) -> None:
    race = roster.race
    race.aborted, race.rated = cause, False
    _close(roster)
    if previous := race.previous_id:  # Its offer of a rematch is gone.
        after_commit(lambda: advance(previous, roster.now, announce=True))


def _close(roster: Roster) -> None:
    race, now = roster.race, roster.now
    race.finished_at = min(now, (race.starts_at or now) + race.limit)
    race.due_at = race.called_at = race.expires_at = None
    for seat in roster.seats:
        seat.done, seat.offline, seat.deciding_score = True, False, None
    for game in roster.games:
        end_game(game, now)
    Deal.objects.filter(id=race.deal_id or "", opens_at=None).update(opens_at=now)
    roster.rematch = None


# Outages


def _stop_clock(roster: Roster, since: datetime, until: datetime) -> None:
    race = roster.race
    if race.starts_at:  # A request may have started it since the database came back.
        since = max(since, race.starts_at - COUNTDOWN)
    at_ms = race.clock_ms(since)
    if race.finished_at or not (length := race.pause(since, until)):
        return
    if at_ms > 0 and at_ms not in race.pauses_ms:
        race.pauses_ms = [*race.pauses_ms, at_ms]
    for game in roster.games:
        if game.opens_at and not game.ended_at and game.pause(since, until):
            change_game(game, resumes_at=until, opens_at=game.opens_at, closes_at=game.closes_at)
    for seat in roster.racers:
        seat.heard_at = min(seat.heard_at + length, until)


lifecycle = Lifecycle(Race, partial(Roster.load, lock=True), _step, _stop_clock, _save)
lock_race, advance, pause_races = lifecycle.lock, lifecycle.advance, lifecycle.pause_all


# What advances a race when nobody asks


def advance_after_games(game_ids: list[str]) -> None:
    lifecycle.advance_each(_races_of(game_ids))


def advance_rounds_after_games(game_ids: list[str]) -> None:
    lifecycle.advance_each(filter(_may_turn, _races_of(game_ids)))


def _races_of(game_ids: list[str]) -> set[str]:
    return set(Seat.objects.filter(game__in=game_ids, done=False).values_list("race", flat=True))


def _may_turn(round_id: str) -> bool:
    """Whether a round may be near its finish, or due its last minute. Most endings bring neither,
    and locking the whole field for each would cost the square of its size."""
    race = Race.objects.get(id=round_id)
    games = Game.objects.filter(seat__race=race).aggregate(
        all=Count("*"),
        playing=Count("id", filter=Q(ended_at=None)),
        won=Count("id", filter=Q(score=race.rules.cards)),
    )
    has_half = race.closes_ms is None and 2 * games["won"] >= games["all"]
    return bool(games["playing"] <= 1 or has_half)


def advance_due_races(now: datetime) -> None:
    """A job."""
    lifecycle.advance_each(lifecycle.due(now))


def advance_quiet_races(now: datetime) -> None:
    """A job, for racers who have gone or come back. In a round only an absence counts."""
    judged = heartbeat.judged_until(now)
    quiet, gone = judged - OFFLINE_AFTER, judged - ABSENCE
    seats = Seat.objects.filter(Q(heard_at__lte=quiet) | Q(offline=True), done=False)
    started = seats.filter(race__starts_at__isnull=False)
    lifecycle.advance_each(
        id
        for id, kind, at, offline in started.values_list(
            "race", "race__kind", "heard_at", "offline"
        )
        if at <= gone or (kind != Race.Kind.ROUND and offline != (at <= quiet))
    )

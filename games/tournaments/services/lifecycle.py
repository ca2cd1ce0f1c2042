"""A tournament's life, in order: opened, waiting, started, rounds and breaks, finished.

Every change happens inside `lock_tournament`, which then takes the tournament as far as it can go.
A tournament is locked before its round's race, so it hears of that race's finish only after the
commit. If the process dies between the two, the scheduler finds the round that is not scored.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.deals.services import NoDealYet
from games.live.heartbeat import heartbeat
from games.races.codes import new_code
from games.races.models import Race, Seat
from games.tournaments.events import DELETED, tournaments
from games.tournaments.models import CODE_LENGTH, Attendance, Round, Tournament
from games.tournaments.scoring import FINALISTS, trophies
from games.tournaments.services.presence import present_at
from games.tournaments.services.rounds import deal_round, present_racers, score_round
from games.tournaments.standings import count_players, entries_of, find
from games.web import rows
from games.web.outages import OUTAGE, after_commit
from games.web.refusals import NotFound

logger = logging.getLogger(__name__)

WAITS_FOR_ITS_HOST = timedelta(days=7)  # To be started.
WAITS_FOR_PLAYERS = timedelta(minutes=5)  # When a round is due and nobody is there.
PAUSE_WITHOUT_HOST = timedelta(minutes=10)
NOTICE = timedelta(seconds=5)  # Of a round that was held up.
RECHECK = timedelta(seconds=1)

_UNSEEN = {"due_at", "paused_until"}  # A change to these alone is nothing to tell the sockets.


def store(tournament: Tournament) -> Tournament:
    """Saves a new one, with a code that no unfinished tournament has."""
    tournament.due_at = tournament.starts_at or tournament.created_at + WAITS_FOR_ITS_HOST
    while True:
        tournament.code = new_code(CODE_LENGTH)
        try:
            with transaction.atomic():
                return rows.insert(tournament)
        except IntegrityError:
            if not Tournament.objects.filter(code=tournament.code, finished_at=None).exists():
                raise


@contextmanager
def lock_tournament(id: str, now: datetime, announce: bool = True) -> Iterator[Tournament]:
    """Locks one for a change, then works out what follows, saves it and tells its sockets."""
    with transaction.atomic():
        tournament = find(id, lock=True)
        as_read = vars(tournament).copy()
        yield tournament
        if tournament.pk and not tournament.finished_at:
            # Deadlines pass only as far as any outage has been allowed for.
            _advance(tournament, now, heartbeat.judged_until(now))
        if not tournament.pk:
            return tournaments.publish_on_commit(id, {"version": DELETED})
        changed = rows.changed_fields(tournament, as_read)
        if announce or not _UNSEEN.issuperset(changed):
            tournament.version += 1
            changed.append("version")
            tournaments.publish_on_commit(id, {"version": tournament.version})
        rows.update(tournament, changed)


def advance(id: str, now: datetime) -> None:
    """Brings a tournament up to date. Any number of processes may call this at any time."""
    with suppress(NotFound), lock_tournament(id, now, announce=False):
        pass


def _advance(tournament: Tournament, now: datetime, judged: datetime) -> None:
    if not tournament.started_at:
        _wait(tournament, now, judged)
    elif not tournament.next_round_at:
        _score_if_over(tournament, now)
    if tournament.next_round_at:
        _end_break_if_due(tournament, tournament.next_round_at, now, judged)


# Waiting and starting


def _wait(tournament: Tournament, now: datetime, judged: datetime) -> None:
    assert tournament.due_at is not None
    if tournament.clock_time(tournament.due_at) > judged:
        return
    if tournament.starts_at and has_field(tournament):
        begin(tournament, now)
    elif tournament.starts_at and tournament.host_id:  # Its host may start it when more have come.
        tournament.starts_at, tournament.due_at = None, now + WAITS_FOR_ITS_HOST
    else:
        tournament.delete()


def has_field(tournament: Tournament) -> bool:
    fewest = FINALISTS if tournament.is_knockout else 1
    return count_players(tournament) >= fewest


def begin(tournament: Tournament, now: datetime) -> None:
    tournament.started_at = now
    tournament.next_round_at = tournament.clock_time(now)


# Breaks


def _end_break_if_due(
    tournament: Tournament, ends_at: datetime, now: datetime, judged: datetime
) -> None:
    tournament.due_at = now + RECHECK
    if tournament.paused_until:
        if tournament.host_id in present_at(tournament, now):
            tournament.paused_until = now + PAUSE_WITHOUT_HOST
        elif tournament.paused_until <= judged:
            unpause(tournament, now)
    elif ends_at > judged and ends_at != tournament.started_at:  # A start has no break before it.
        tournament.due_at = ends_at
    elif not (racers := present_racers(tournament, now)):
        tournament.needs = Tournament.Need.PLAYERS
        if ends_at + WAITS_FOR_PLAYERS <= judged:
            _abandon(tournament, now)
    elif tournament.needs == Tournament.Need.PLAYERS:
        _give_notice(tournament, now)  # When a room's network comes back, one is first by chance.
    else:
        try:
            deal_round(tournament, racers, now)
        except NoDealYet:
            tournament.needs = Tournament.Need.DEAL
        else:
            tournament.needs, tournament.next_round_at, tournament.due_at = "", None, None


def unpause(tournament: Tournament, now: datetime) -> None:
    tournament.paused_until = None
    if tournament.next_round_at:
        _give_notice(tournament, now)


def _give_notice(tournament: Tournament, now: datetime) -> None:
    tournament.needs = ""
    tournament.next_round_at = tournament.due_at = tournament.clock_time(now) + NOTICE


# Scoring and finishing


def round_in_play(tournament: Tournament) -> Round | None:
    return rows.first(Round, "tournament_id = %s AND NOT is_scored", tournament.id)


def _score_if_over(tournament: Tournament, now: datetime) -> None:
    round = round_in_play(tournament)
    assert round is not None
    if not rows.first(Race, "id = %s AND finished_at IS NULL", round.race_id):
        score_round(tournament, round, now)
        if tournament.round == tournament.rounds or _has_sole_survivor(tournament):
            return finish(tournament, now)
        rest = timedelta(seconds=tournament.break_seconds)
        tournament.next_round_at = tournament.clock_time(now) + rest
        tournament.paused_until = tournament.paused_until and now + PAUSE_WITHOUT_HOST
    return None


def _has_sole_survivor(tournament: Tournament) -> bool:
    still_in = tournament.entries.filter(is_removed=False, is_out=False)
    return tournament.is_knockout and still_in.count() < FINALISTS


def _abandon(tournament: Tournament, now: datetime) -> None:
    if tournament.round or tournament.host_id:
        finish(tournament, now)
    else:
        tournament.delete()


def finish(tournament: Tournament, now: datetime) -> None:
    """For one that has no round in play."""
    tournament.finished_at, tournament.needs = now, ""
    tournament.rounds = tournament.round or tournament.rounds
    tournament.next_round_at = tournament.paused_until = tournament.due_at = None
    for trophy, entry in trophies(entries_of(tournament), tournament.is_knockout):
        entry.trophy = trophy
        rows.update(entry, ["trophy"])
    Attendance.objects.filter(tournament=tournament).delete()


# What advances a tournament when nobody asks


def advance_after_race(race: Race, seats: list[Seat]) -> None:
    if race.kind == Race.Kind.ROUND:
        ids = rows.column("SELECT tournament_id FROM tournaments_round WHERE race_id = %s", race.id)
        after_commit(lambda: _advance_each(ids))


_DUE = """
    SELECT id FROM tournaments_tournament WHERE finished_at IS NULL AND due_at <= %s
    UNION
    SELECT tournament_id FROM tournaments_round WHERE NOT is_scored
        AND NOT EXISTS (SELECT 1 FROM races_race WHERE id = race_id AND finished_at IS NULL)
"""


def advance_due_tournaments(now: datetime) -> None:
    """A job."""
    _advance_each(rows.column(_DUE, heartbeat.judged_until(now)))


def _advance_each(ids: list[str]) -> None:
    for id in ids:
        try:
            advance(id, timezone.now())
        except OUTAGE:
            raise
        except Exception:
            logger.exception("A tournament could not be advanced")  # The others must go on.

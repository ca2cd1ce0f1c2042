"""A tournament's life, in order: opened, waiting, started, rounds and breaks, finished.

Every change happens inside `lock_tournament`, which then takes the tournament as far as it can go.
A tournament is locked before its round's race, so it hears of that race's finish only after the
commit. If the process dies between the two, the scheduler finds the round that is not scored.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from games.deals.services import NoDealYet
from games.leaderboards.leagues.models import Membership
from games.live.changes import save_changes
from games.live.lifecycle import Lifecycle
from games.live.models import Presence
from games.races.codes import new_code
from games.races.models import Race, Seat
from games.tournaments.events import DELETED, tournaments
from games.tournaments.models import CODE_LENGTH, Round, Tournament
from games.tournaments.scoring import FINALISTS
from games.tournaments.services.rounds import (
    award_trophies,
    deal_round,
    present_racers,
    remove_entries,
    round_in_play,
    score_round,
)
from games.tournaments.standings import count_players, entries_of, find, present_at
from games.web.outages import after_commit
from games.web.refusals import NotFound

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
                tournament.save(force_insert=True)
                return tournament
        except IntegrityError:
            if not Tournament.objects.filter(code=tournament.code, finished_at=None).exists():
                raise


def _load(id: str, now: datetime) -> Tournament:
    return find(id, lock=True)


def _save(tournament: Tournament, announce: bool) -> None:
    if not tournament.pk:
        return
    if announce or tournament.changes().keys() - _UNSEEN:
        tournament.version += 1
        tournaments.publish_on_commit(tournament.id, {"version": tournament.version})
    save_changes([tournament])


def delete(tournament: Tournament) -> None:
    """For one that is locked."""
    tournaments.publish_on_commit(tournament.id, {"version": DELETED})
    Presence.objects.filter(place=tournament.id).delete()
    tournament.delete()


def _step(tournament: Tournament, now: datetime, judged: datetime) -> None:
    if not tournament.pk or tournament.finished_at:
        return
    if tournament.league_id:
        members = Membership.objects.filter(league=tournament.league_id).values("player")
        gone = tournament.entries.filter(player__is_active=True).exclude(player__in=members)
        tournament.version += remove_entries(tournament, gone, now)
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
        delete(tournament)


def has_field(tournament: Tournament) -> bool:
    return count_players(tournament) >= _fewest(tournament)


def _fewest(tournament: Tournament) -> int:
    return FINALISTS if tournament.is_knockout else 1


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
    elif len(racers := present_racers(tournament, now)) == 1 and _is_past_a_cut(tournament):
        entries_of(tournament).exclude(id=racers[0].id).update(is_out=True)  # A walkover.
        finish(tournament, now)
    elif len(racers) < _fewest(tournament):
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


def _is_past_a_cut(tournament: Tournament) -> bool:
    return tournament.is_knockout and tournament.round > 0


def unpause(tournament: Tournament, now: datetime) -> None:
    tournament.paused_until = None
    if tournament.next_round_at:
        _give_notice(tournament, now)


def _give_notice(tournament: Tournament, now: datetime) -> None:
    tournament.needs = ""
    tournament.next_round_at = tournament.due_at = tournament.clock_time(now) + NOTICE


# Scoring and finishing


def _score_if_over(tournament: Tournament, now: datetime) -> None:
    round = round_in_play(tournament)
    assert round is not None
    if not Race.objects.filter(id=round.race_id or "", finished_at=None).exists():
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
        delete(tournament)


def finish(tournament: Tournament, now: datetime) -> None:
    """For one that has no round in play."""
    tournament.finished_at, tournament.needs = now, ""
    tournament.rounds = tournament.round or tournament.rounds
    tournament.next_round_at = tournament.paused_until = tournament.due_at = None
    award_trophies(tournament)
    Presence.objects.filter(place=tournament.id).delete()


# Outages


def _stop_clock(tournament: Tournament, since: datetime, until: datetime) -> None:
    """Breaks stand still as races do. A set time is kept, but nothing starts before `until`."""
    if tournament.pause(since, until) and tournament.next_round_at:
        # A break that began since the database came back is owed no more than its own length.
        latest = until + timedelta(seconds=tournament.break_seconds)
        tournament.next_round_at = min(tournament.next_round_at, latest)


lifecycle = Lifecycle(Tournament, _load, _step, _stop_clock, _save)
lock_tournament, advance, pause_tournaments = lifecycle.lock, lifecycle.advance, lifecycle.pause_all


# What advances a tournament when nobody asks


def advance_after_race(race: Race, seats: list[Seat]) -> None:
    if race.is_round:
        after_commit(lambda: _follow_round(race.id))


def _follow_round(race_id: str) -> None:
    """Its race has finished, or a held win in it has been restored."""
    for round in Round.objects.filter(race=race_id):
        with (
            suppress(NotFound),
            lock_tournament(round.tournament_id, now := timezone.now()) as locked,
        ):
            if round.is_scored:
                score_round(locked, round, now)
                if locked.finished_at:
                    award_trophies(locked)


def advance_due_tournaments(now: datetime) -> None:
    """A job."""
    lifecycle.advance_each(lifecycle.due(now))


def score_missed_rounds(now: datetime) -> None:
    """A job, for when a process died between a race's finish and its scoring."""
    over = Round.objects.filter(Q(race=None) | Q(race__finished_at__isnull=False), is_scored=False)
    lifecycle.advance_each(over.values_list("tournament", flat=True))

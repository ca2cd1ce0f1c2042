"""While no server is up, and for ten seconds more, a break stands still."""

from datetime import timedelta

from django.utils import timezone

from games.tournaments.services.lifecycle import pause_tournaments
from games.tournaments.standings import Standings
from tests.tournaments.playing import latest, opened, people, play_round, started, tick


def outage(clock, seconds):
    since = timezone.now()
    clock.shift(seconds)
    for _ in range(2):  # Two servers may each allow for it.
        pause_tournaments(since, timezone.now())


def test_a_break_has_as_long_left_after_an_outage_as_before(clock):
    tournament = started(*(all := people()), break_seconds=20)
    play_round(clock, tournament, Ann=3, Bob=2, Cy=1)
    clock.shift(5)
    outage(clock, 3600)
    assert Standings.load(tournament.id).summary(timezone.now())["starts_in_ms"] == 25_000
    tick(clock, 24, tournament, *all)
    assert latest(tournament).round == 1
    tick(clock, 1, tournament, *all)
    assert latest(tournament).round == 2


def test_a_start_that_fell_in_an_outage_waits_for_its_players_to_come_back(clock):
    tournament = opened(*(all := people()), starts_at=timezone.now() + timedelta(minutes=1))
    outage(clock, 3600)
    tick(clock, 9, tournament, all[0])
    assert latest(tournament).status == "waiting"
    tick(clock, 1, tournament, *all)
    assert latest(tournament).dealt_rounds.get().results.count() == 3


def test_a_later_start_keeps_its_time(clock):
    tournament = opened(*(all := people()), starts_at=timezone.now() + timedelta(minutes=2))
    outage(clock, 60)
    tick(clock, 60, tournament, *all)
    assert latest(tournament).round == 1


def test_a_break_that_began_after_the_outage_is_not_made_longer_by_it(clock):
    tournament = started(*(all := people()), break_seconds=20)
    play_round(clock, tournament, Ann=3, Bob=2, Cy=1)
    pause_tournaments(timezone.now() - timedelta(hours=1), timezone.now())
    tick(clock, 30, tournament, *all)
    assert latest(tournament).round == 2

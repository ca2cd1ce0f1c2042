"""The site's own tournaments."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from games.cards.engine.rules import VARIANTS
from games.deals.models import Deal
from games.live.models import Presence
from games.races.models import Race
from games.tournaments import listings
from games.tournaments.listings import next_tournament
from games.tournaments.models import Entry, Schedule, Tournament
from games.tournaments.services.schedules import GUESTS, next_turn, plan_tournaments
from games.web.refusals import Forbidden
from tests import make
from tests.races import racing
from tests.tournaments.playing import (
    by_name,
    join,
    latest,
    people,
    play_round,
    present,
    scheduled,
    table,
    tick,
)

WEDNESDAY = datetime(2027, 3, 10, 12, 30, tzinfo=UTC)
HALF_AN_HOUR = 1800


@pytest.fixture(autouse=True)
def half_past_twelve(clock):
    clock.move_to(WEDNESDAY)


@pytest.fixture
def usual_schedules(db):
    Schedule.objects.all().delete()
    import_module("games.tournaments.migrations.0002_usual_schedules").add_schedules(apps, None)


@pytest.fixture
def operator(client):
    client.force_login(make.player(is_staff=True, is_superuser=True))
    return client


def test_a_new_site_plans_one_on_the_hour_and_a_longer_one_each_week(usual_schedules):
    for _ in range(2):
        plan_tournaments(timezone.now())
    hourly, weekly = Tournament.objects.order_by("starts_at")
    assert hourly.starts_at == WEDNESDAY.replace(hour=13, minute=0)
    assert weekly.starts_at == WEDNESDAY.replace(day=14, hour=18, minute=15)
    assert weekly.longest >= timedelta(minutes=30)
    assert next_tournament(timezone.now()) == hourly


def test_most_hourlies_are_steve_or_stewart_and_each_is_about_ten_minutes(usual_schedules, clock):
    seen = []
    for _ in range(30):
        plan_tournaments(timezone.now())
        seen.append(hourly := next_tournament(timezone.now()))
        assert timedelta(minutes=9) <= hourly.longest <= timedelta(minutes=11)
        tick(clock, 3600)
    games = Counter(each.variant for each in seen)
    assert min(games["steve"], games["stewart"]) >= 11
    assert {"klondike", "freecell"} <= set(games) <= {"steve", "stewart", *GUESTS}
    assert all(each.minutes == 9 for each in seen if each.variant == "freecell")


@pytest.mark.parametrize("games", range(1, len(VARIANTS) + 1))
def test_one_hour_of_the_day_has_every_game_in_time(games):
    schedule = Schedule(variants=list(VARIANTS)[:games])
    days = (WEDNESDAY + timedelta(days=day) for day in range(games))
    assert {next_turn(schedule, day)[1].id for day in days} == set(schedule.variants)


def test_the_turn_after_a_start_is_the_next_one():
    sunday = datetime(2027, 3, 14, 23, tzinfo=UTC)
    assert next_turn(Schedule(), sunday)[0] == sunday + timedelta(hours=1)
    assert next_turn(Schedule(hour=23), sunday)[0] == sunday + timedelta(days=1)
    assert next_turn(Schedule(weekday=6, hour=23), sunday)[0] == sunday + timedelta(weeks=1)


@pytest.mark.parametrize("joined", [False, True])
def test_one_that_nobody_plays_takes_no_deal_and_leaves_nothing(clock, joined):
    racing.stock()
    tournament, ann = scheduled(), make.player()
    present(tournament, ann)
    if joined:
        join(tournament, ann)
        tick(clock, HALF_AN_HOUR)
    tick(clock, HALF_AN_HOUR)
    assert [model.objects.count() for model in (Tournament, Entry, Presence, Race)] == [0] * 4
    assert Deal.objects.get().in_pool


def test_labelled_computer_rivals_fill_a_thin_field_and_a_trophy_is_for_the_rank(clock, client):
    racing.stock_runs(1, gap_ms=1000)
    join(tournament := scheduled(rounds=1), *(both := people("Ann Bob")))
    tick(clock, HALF_AN_HOUR, tournament, *both)
    play_round(clock, tournament, Ann=2, Bob=1)
    assert table(tournament, "trophy") == [
        (1, "Computer (level 3)", None),
        (2, "Computer (level 2)", None),
        (3, "Ann", 3),
        (4, "Bob", None),
    ]
    assert list(by_name(tournament).values()) == [4, 3, 2, 1]
    assert list(by_name(tournament, "computer").values()) == [True, True, False, False]
    client.force_login(both[0])
    page = client.get(tournament.get_absolute_url())
    assert "You came 3rd of 4" in page.text
    assert [step.finishers[0].name for step in page.context["podium"]][2] == "Ann"
    assert [(each.trophy, each.count) for each in listings.podiums_of(both[0])] == [(3, 4)]
    assert [each.count for each in listings.recent_tournaments()] == [4]

    tournament.entries.exclude(player=None).update(trophy=1)  # As they were once given.
    migration = import_module("games.tournaments.migrations.0005_members_and_trophies")
    migration.match_trophies_to_ranks(apps, None)
    assert list(by_name(tournament, "trophy").values()) == [None, None, 3, None]


def test_one_that_is_no_longer_listed_is_not_featured(clock):
    tournament = scheduled()
    assert listings.next_tournament(timezone.now()) == tournament
    Tournament.objects.update(listed=False)
    assert listings.next_tournament(timezone.now()) is None


@pytest.mark.parametrize(("moves", "trophy"), [(4, 1), (2, None)])
def test_a_lone_player_takes_a_trophy_only_for_a_place_in_the_first_three(clock, moves, trophy):
    racing.stock_runs(1, gap_ms=3000)
    join(tournament := scheduled(rounds=1), ann := make.player("Ann"))
    tick(clock, HALF_AN_HOUR, tournament, ann)
    play_round(clock, tournament, Ann=moves)
    assert len(table(tournament)) == 4
    assert by_name(tournament, "trophy")["Ann"] == trophy


def test_a_full_field_has_no_computer_rival(clock):
    racing.stock_runs(1, gap_ms=1000)
    racing.stock()
    join(tournament := scheduled(), *(all := people("Ann Bob Cy Di")))
    tick(clock, HALF_AN_HOUR, tournament, *all)
    assert (latest(tournament).round, len(table(tournament))) == (1, 4)


def test_a_round_does_not_wait_for_a_deal_that_the_computer_has_played(clock):
    racing.stock()
    join(tournament := scheduled(), ann := make.player("Ann"))
    tick(clock, HALF_AN_HOUR, tournament, ann)
    assert (latest(tournament).round, by_name(tournament)) == (1, {"Ann": 0})


def test_bots_are_not_invited():
    with pytest.raises(Forbidden, match="Bots"):
        join(scheduled(), make.player(is_bot=True))


def test_the_operator_changes_a_schedule_and_stops_it(operator):
    page = f"/admin/tournaments/schedule/{scheduled().schedule_id}/change/"
    terms = {"name": "Evening", "hour": 20, "minute": 30, "variants": ["klondike"], "rounds": 4}
    terms |= {"minutes": 2, "break_seconds": 10, "fill_to": 0}
    assert operator.get(page).status_code == 200
    assert operator.post(page, terms | {"is_active": "on"}).status_code == 302
    planned = Tournament.objects.get()
    assert (planned.title, planned.variant, planned.rounds) == ("Evening", "klondike", 4)
    assert planned.starts_at == WEDNESDAY.replace(hour=20)
    assert operator.post(page, terms).status_code == 302
    plan_tournaments(timezone.now())
    assert not Tournament.objects.exists()


def test_one_that_has_players_outlasts_its_schedule_until_the_operator_ends_it(operator):
    join(tournament := scheduled(), make.player())
    operator.post(f"/admin/tournaments/schedule/{tournament.schedule_id}/delete/", {"post": "yes"})
    assert (Schedule.objects.count(), latest(tournament).status) == (0, "waiting")
    page = "/admin/tournaments/tournament/"
    assert "Hourly" in operator.get(page).text
    operator.post(f"{page}{tournament.id}/change/", {"name": "Renamed"})
    operator.post(page, {"action": "end", "_selected_action": tournament.id})
    assert (latest(tournament).title, latest(tournament).status) == ("Renamed", "finished")

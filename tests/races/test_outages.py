"""A race's clock while no server can commit a move, and moves that are still on their way."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.live.clock import RETURN_TIME
from games.live.heartbeat import GOOD_FOR, Heartbeat, heartbeat
from games.play.endings import end_overdue_games
from games.play.models import Game
from games.races.models import Rating
from games.races.services.lifecycle import advance, pause_races
from tests import make
from tests.races import racing
from tests.races.racing import play, quick, race_of, ranks, run_clock, started, status

pytestmark = pytest.mark.usefixtures("serving")


def game_of(seat):
    return Game.objects.get(id=seat.game_id)


def outage(clock, seconds, seat):
    clock.shift(seconds)
    advance(seat.race_id, timezone.now())  # As when a request comes before the first heartbeat.
    end_overdue_games(timezone.now())
    heartbeat.beat(timezone.now())
    racing.tick()


def play_now(seat, count):
    """The solution as far as this many moves, each at the time that the game's clock shows."""
    game = game_of(seat)
    last_ms = max((move.at_ms for move in game.log.all()), default=0)
    first, *rest = map(parse_move, racing.SOLUTION[game.seq : count])
    with racing.committing():
        make.moves(game, [first], game.elapsed_ms(timezone.now()) - last_ms)
        if rest:
            make.moves(game, rest, 0)


def under_way(clock, seats):
    run_clock(clock, 6, heard=seats)
    for seat in seats:
        play_now(seat, 1)
    run_clock(clock, 6, heard=seats)
    return seats


def test_the_clock_stands_still_for_the_outage_and_ten_seconds_more(clock):
    ann, _ = seats = under_way(clock, started(minutes=1))
    outage(clock, 3600, ann)
    for wait, seconds in (0, 13), (10, 13), (5, 18):
        run_clock(clock, wait, heard=seats)
        now = timezone.now()
        assert game_of(ann).elapsed_ms(now) == race_of(ann).clock_ms(now) == seconds * 1000
        assert game_of(ann).status(now) == status(ann) == "playing"
    run_clock(clock, 42, heard=seats)
    assert status(ann) == "finished"


def test_two_servers_that_both_notice_an_outage_pause_a_race_once(clock):
    ann, _ = under_way(clock, started())
    since = timezone.now() + GOOD_FOR
    for seconds in 100, 1:
        clock.shift(seconds)
        pause_races(since, timezone.now())
    race = race_of(ann)
    assert (race.pauses_ms, race.clock_ms(timezone.now())) == ([13_000], 13_000)


def test_a_restart_is_an_outage_however_short_but_a_late_heartbeat_is_not(clock):
    ann, _ = under_way(clock, started())
    run_clock(clock, 2)
    assert race_of(ann).pauses_ms == []
    clock.shift(2)
    restarted = Heartbeat()
    restarted.start(pause_races)
    restarted.beat(timezone.now())
    assert race_of(ann).pauses_ms == [15_000]


def test_both_kept_finishes_count_at_the_pause_and_the_race_says_why_it_is_unrated(clock, client):
    ann, bob = under_way(clock, quick())
    outage(clock, 30, ann)
    play_now(bob, 4)
    run_clock(clock, 9)
    assert status(ann) == "playing"
    play_now(ann, 4)
    assert [(game.won, game.score_ms) for game in Game.objects.all()] == [(True, 13_000)] * 2
    assert ranks(ann, bob) == [1, 1]
    assert not Rating.objects.exists()
    assert client.get(f"/api/v1/races/{ann.race_id}").json()["unrated_for"] == "outage"
    page = client.get(f"/races/{ann.race_id}").text
    assert "clock stood still at 0:13.0" in page
    assert "They decided the order, so the race is unrated" in page


def test_a_racer_who_does_not_come_back_is_waited_for_ten_seconds(clock):
    ann, bob = under_way(clock, quick())
    outage(clock, 30, ann)
    play_now(ann, 4)
    run_clock(clock, RETURN_TIME.seconds + 1)
    assert (ranks(ann, bob), race_of(ann).unrated_for) == ([1, 2], "outage")


@pytest.mark.parametrize(("before", "unrated_for"), [(2, ""), (1, "outage")])
def test_kept_moves_unrate_a_race_only_if_they_change_its_order(clock, before, unrated_for):
    bob, ann = seats = quick()
    run_clock(clock, 2)
    play_now(bob, 1)
    run_clock(clock, 2)
    play_now(ann, before)
    outage(clock, 30, ann)
    play_now(ann, 3)
    run_clock(clock, 20, heard=seats)
    for seat in seats:
        racing.resign(seat)
    race = race_of(ann)
    assert (ranks(ann, bob), race.unrated_for, race.rated) == ([1, 2], unrated_for, not unrated_for)


def test_a_race_that_is_won_after_a_pause_is_rated(clock):
    ann, _ = seats = under_way(clock, quick())
    outage(clock, 30, ann)
    play_now(ann, 3)
    run_clock(clock, 20, heard=seats)
    play_now(ann, 4)
    assert Rating.objects.count() == 2


def test_an_outage_does_not_count_towards_the_first_move(clock):
    ann, _ = seats = quick()
    run_clock(clock, 40, heard=seats)
    outage(clock, 100, ann)
    run_clock(clock, 13, heard=seats)
    assert status(ann) == "playing"
    run_clock(clock, 1, heard=seats)
    assert race_of(ann).aborted == "no_move"


def test_an_outage_does_not_count_towards_absence(clock):
    ann, _ = started()
    run_clock(clock, 40)
    outage(clock, 100, ann)
    run_clock(clock, 28)
    assert game_of(ann).ended_at is None
    run_clock(clock, 1)
    assert status(ann) == "finished"


def test_an_outage_does_not_count_towards_the_wait_for_a_start(clock):
    racing.stock()
    ann, _ = racing.paired(make.player(), make.player())
    outage(clock, 100, ann)
    run_clock(clock, 38)
    assert status(ann) == "waiting"
    run_clock(clock, 1)
    assert race_of(ann).aborted == "expired"


def test_an_outage_in_the_countdown_shows_no_card_until_it_has_run(clock):
    racing.stock()
    ann, _ = seats = racing.room(make.player(), make.player())
    racing.ready(*seats)
    outage(clock, 100, ann)
    run_clock(clock, 11)
    assert (status(ann), game_of(ann).has_shown_cards(timezone.now())) == ("countdown", False)
    run_clock(clock, 1)
    assert status(ann) == "playing"


def test_a_race_is_not_ranked_until_another_server_has_judged_its_earlier_moves(clock):
    ann, bob = under_way(clock, quick())
    other = Heartbeat()
    other.unanswered["Bob's win"] = timezone.now().timestamp()
    clock.shift(timedelta(milliseconds=200))
    for server in other, heartbeat:
        server.beat(timezone.now())
    play_now(ann, 4)
    run_clock(clock, 1)
    assert status(ann) == "playing"
    play(bob, 4, gap_ms=2000)
    assert [game_of(seat).score_ms for seat in (ann, bob)] == [12_200, 12_000]
    assert ranks(ann, bob) == [2, 1]


def test_a_server_that_has_died_is_not_waited_for(clock):
    ann, bob = under_way(clock, quick())
    Heartbeat().beat(timezone.now())
    run_clock(clock, 1)
    play_now(ann, 4)
    assert status(ann) == "playing"
    run_clock(clock, 4)
    assert (ranks(ann, bob), race_of(ann).rated) == ([1, 2], True)


def test_the_limit_waits_for_a_move_that_came_just_in_time(clock):
    ann, bob = seats = started(minutes=1)
    run_clock(clock, 59, heard=seats)
    heartbeat.unanswered["Bob's move"] = timezone.now().timestamp()
    run_clock(clock, 2, heard=seats)
    end_overdue_games(timezone.now())
    play(bob, 1, gap_ms=59_000)
    heartbeat.unanswered.clear()
    run_clock(clock, 1)
    assert ranks(ann, bob) == [2, 1]


def test_racers_who_reach_one_score_in_a_pause_are_ordered_as_they_stood_before_it(clock):
    ann, bob = seats = under_way(clock, quick())
    play_now(ann, 3)
    run_clock(clock, 2, heard=seats)
    outage(clock, 30, ann)
    play_now(bob, 4)
    play_now(ann, 4)
    assert game_of(ann).order == game_of(bob).order
    assert ranks(ann, bob) == [1, 2]

import pytest
from django.utils import timezone

from games.tournaments.models import MOST_PLAYERS, MOST_ROUNDS
from games.tournaments.scoring import how_many_stay
from games.tournaments.services import entering, hosting
from games.web.refusals import Conflict
from tests import make
from tests.races import racing
from tests.tournaments.playing import (
    by_name,
    join,
    latest,
    opened,
    people,
    play_round,
    present,
    seats,
    started,
    table,
    tick,
)


def fields(size, rounds):
    sizes = [size]
    for cuts_left in range(rounds - 1, 0, -1):
        sizes.append(how_many_stay(sizes[-1], cuts_left))
    return sizes


def knockout(*players, rounds):
    return started(*players, rounds=rounds, format="knockout")


def still_in(tournament):
    return {name for name, out in by_name(tournament, "out").items() if not out}


def test_an_equal_share_goes_out_after_each_round():
    assert fields(16, 4) == [16, 8, 4, 2]
    assert fields(54, 4) == [54, 18, 6, 2]
    assert fields(30, 3) == [30, 8, 2]


def test_two_are_left_for_the_last_round_of_any_knockout():
    for size in range(2, MOST_PLAYERS + 1):
        for rounds in range(2, MOST_ROUNDS + 1):
            sizes = fields(size, rounds)
            assert (sizes[-1], sizes) == (2, sorted(sizes, reverse=True))


def test_the_order_is_by_the_round_reached_then_the_place_in_it(clock):
    tournament = knockout(*(all := people("Ann Bob Cy Di Ed")), rounds=3)
    play_round(clock, tournament, Ann=4, Bob=3, Cy=2, Di=1, Ed=0)
    assert still_in(tournament) == {"Ann", "Bob", "Cy"}
    tick(clock, 20, tournament, *all)
    play_round(clock, tournament, Ann=1, Bob=3, Cy=2)
    tick(clock, 20, tournament, *all)
    play_round(clock, tournament, Bob=1, Cy=2)
    order = [(1, "Cy", 1), (2, "Bob", 2), (3, "Ann", 3), (4, "Di", None), (5, "Ed", None)]
    assert table(tournament, "trophy") == order
    assert by_name(tournament)["Bob"] > by_name(tournament)["Cy"]


def test_ties_at_the_cut_stay(clock):
    tournament = knockout(*people("Ann Bob Cy Di"), rounds=2)
    play_round(clock, tournament, Ann=3, Bob=2, Cy=2, Di=1)
    assert still_in(tournament) == {"Ann", "Bob", "Cy"}


def test_an_absentee_goes_out_below_the_racers_of_that_round(clock):
    ann, *others = all = people("Ann Bob Cy Di Ed")
    tournament = knockout(*all, rounds=3)
    play_round(clock, tournament, Ann=4, Bob=3, Cy=2, Di=1, Ed=0)
    tick(clock, 20, tournament, *others)
    play_round(clock, tournament, Bob=3, Cy=2)
    assert [name for _, name, _ in table(tournament)] == ["Bob", "Cy", "Ann", "Di", "Ed"]
    tick(clock, 20, tournament, ann, *others)
    assert seats(tournament).keys() == {"Bob", "Cy"}


def test_racers_who_never_came_to_the_table_do_not_tie_their_way_through(clock):
    tournament = knockout(*people(), rounds=2)
    clock.shift(20)
    racing.play(seats(tournament)["Ann"], 2)
    clock.shift(60)
    with racing.committing():
        racing.tick()
    assert still_in(tournament) == {"Ann"}
    assert latest(tournament).status == "finished"


def test_the_field_is_fixed_at_the_start(clock):
    ann, *_ = all = people()
    tournament = knockout(*all, rounds=2)
    with pytest.raises(Conflict, match="field is fixed"):
        join(tournament, make.player())
    entering.leave(tournament.id, ann, timezone.now())
    join(tournament, ann)
    assert len(table(tournament)) == 3


def test_ending_it_in_the_finals_countdown_leaves_the_last_rounds_order(clock):
    tournament = knockout(*(all := people()), rounds=2)
    play_round(clock, tournament, Ann=2, Bob=3, Cy=1)
    tick(clock, 20, tournament, *all)
    with racing.committing():
        hosting.end(tournament.id, tournament.host, timezone.now())
    assert table(tournament, "trophy") == [(1, "Bob", 1), (2, "Ann", 2), (3, "Cy", 3)]


def test_a_finalist_who_is_alone_wins_without_a_round(clock):
    ann, *_ = all = people()
    tournament = knockout(*all, rounds=2)
    play_round(clock, tournament, Ann=2, Bob=3, Cy=1)
    tick(clock, 20, tournament, ann)
    assert (latest(tournament).status, tournament.dealt_rounds.count()) == ("finished", 1)
    assert table(tournament, "trophy") == [(1, "Ann", 1), (2, "Bob", 2), (3, "Cy", 3)]


def test_its_host_sees_who_is_away_and_no_first_round_is_dealt_to_one(clock, client):
    ann, *_ = all = people()
    present(tournament := opened(*all, format="knockout"), ann)
    assert by_name(tournament, "away") == {"Ann": False, "Bob": True, "Cy": True}
    client.force_login(tournament.host)
    assert client.get(f"{tournament.get_absolute_url()}/players").text.count(">away<") == 2
    hosting.start(tournament.id, tournament.host, timezone.now())
    assert (latest(tournament).round, latest(tournament).needs) == (0, "players")

"""Rounds, points, latecomers and trophies."""

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from games.deals.models import Deal
from games.play.endings import end_games
from games.play.models import Game
from games.races.models import Race
from games.races.services.restoring import restore_win
from games.tournaments.listings import podiums_of, points_by_round
from games.tournaments.scoring import points_for
from games.tournaments.services import entering, hosting
from games.tournaments.services.lifecycle import advance
from games.tournaments.standings import Standings
from tests import make
from tests.races import racing
from tests.threads import together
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


@given(st.lists(st.integers(1, 6), max_size=12))
def test_a_racer_gets_a_point_for_each_one_strictly_below_and_one_more(places):
    assert points_for(places) == [1 + sum(other > own for other in places) for own in places]


def test_a_tie_shares_its_points_and_no_move_earns_nothing(clock):
    tournament = started(*people("Ann Bob Cy Di"))
    play_round(clock, tournament, Ann=3, Bob=2, Cy=2, Di=0)
    assert by_name(tournament) == {"Ann": 4, "Bob": 2, "Cy": 2, "Di": 0}
    assert [rank for rank, _, _ in table(tournament)] == [1, 2, 2, 4]


def test_a_round_in_which_nobody_moves_has_no_winner(clock):
    tournament = started(*people("Ann Bob"), rounds=1)
    play_round(clock, tournament, Ann=0, Bob=0)
    assert by_name(tournament, "wins") == by_name(tournament) == {"Ann": 0, "Bob": 0}
    assert Standings.load(tournament.id).summary(timezone.now())["round_winner"] is None
    assert by_name(tournament, "trophy") == {"Ann": None, "Bob": None}


def test_equal_totals_are_parted_by_rounds_won(clock):
    tournament = started(*(all := people()))
    play_round(clock, tournament, Ann=3, Bob=2, Cy=1)
    tick(clock, 20, tournament, *all)
    play_round(clock, tournament, Ann=1, Bob=2, Cy=3)
    assert sorted(table(tournament)) == [(1, "Ann", 4), (1, "Cy", 4), (3, "Bob", 4)]
    assert by_name(tournament, "trophy") == {"Ann": 1, "Cy": 1, "Bob": 3}
    assert latest(tournament).status == "finished"


def test_each_round_has_one_fresh_deal_and_one_start_after_its_break(clock):
    tournament = started(*(all := people()), break_seconds=30)
    play_round(clock, tournament, Ann=3, Bob=2, Cy=1)
    tick(clock, 29, tournament, *all)
    assert (latest(tournament).phase, latest(tournament).round) == ("break", 1)
    tick(clock, 1, tournament, *all)
    assert (latest(tournament).phase, latest(tournament).round) == ("round", 2)
    assert Game.objects.count() == 6
    assert len(set(Game.objects.values_list("deal", "opens_at"))) == 2
    assert len(set(Game.objects.values_list("deal"))) == 2


def test_a_latecomer_plays_from_the_next_round_and_a_dropout_keeps_their_points(clock):
    ann, bob, cy = people()
    tournament = started(ann, bob, rounds=3)
    join(tournament, cy)
    play_round(clock, tournament, Ann=1, Bob=2)
    tick(clock, 20, tournament, ann, cy)
    play_round(clock, tournament, Ann=1, Cy=2)
    assert by_name(tournament, "gained") == {"Ann": 1, "Bob": None, "Cy": 2}
    tick(clock, 20, tournament, ann, bob, cy)
    play_round(clock, tournament, Ann=1, Bob=3, Cy=2)
    assert table(tournament) == [(1, "Bob", 5), (2, "Cy", 4), (3, "Ann", 3)]
    entry_ids = [entry.id for entry in tournament.entries.all()]
    assert sorted(points_by_round(entry_ids).values()) == [1, 1, 1, 2, 2, 2, 3]


def test_one_who_leaves_is_not_dealt_in_until_they_join_again(clock):
    ann, bob, cy = all = people()
    tournament = started(*all, rounds=3)
    play_round(clock, tournament, Ann=3, Bob=2, Cy=1)
    entering.leave(tournament.id, ann, timezone.now())
    tick(clock, 20, tournament, *all)
    play_round(clock, tournament, Bob=2, Cy=1)
    join(tournament, ann, bob, cy)
    tick(clock, 20, tournament, *all)
    assert seats(tournament).keys() == {"Ann", "Bob", "Cy"}
    assert by_name(tournament) == {"Ann": 3, "Bob": 4, "Cy": 2}


def test_one_who_leaves_before_racing_leaves_no_row(clock):
    ann, bob = people("Ann Bob")
    tournament = opened(ann, bob)
    entering.leave(tournament.id, ann, timezone.now())
    assert by_name(tournament) == {"Bob": 0}


def test_a_lease_that_has_run_out_is_not_presence(clock):
    tournament = started(*(all := people()), break_seconds=11)
    play_round(clock, tournament, Ann=3, Bob=2, Cy=1)
    present(tournament, *all)
    tick(clock, 11)
    assert latest(tournament).needs == "players"


def test_a_round_waits_for_somebody_then_gives_the_others_time_to_come(clock):
    ann, bob, _ = all = people()
    tournament = started(*all)
    play_round(clock, tournament, Ann=3, Bob=2, Cy=1)
    tick(clock, 200, tournament)
    tick(clock, 1, tournament, ann)
    assert not seats(tournament)
    tick(clock, 5, tournament, ann, bob)
    assert seats(tournament).keys() == {"Ann", "Bob"}


def test_a_tournament_that_everybody_has_left_finishes_as_it_stands(clock):
    tournament = started(*people(), rounds=5)
    play_round(clock, tournament, Ann=3, Bob=2, Cy=1)
    tick(clock, 20 + 299, tournament)
    assert latest(tournament).status == "playing"
    tick(clock, 1, tournament)
    assert (latest(tournament).status, latest(tournament).rounds) == ("finished", 1)
    assert by_name(tournament, "trophy") == {"Ann": 1, "Bob": 2, "Cy": 3}


def test_a_round_waits_for_a_deal(clock):
    tournament = opened(*(all := people()))
    Deal.objects.all().delete()
    present(tournament, *all)
    hosting.start(tournament.id, tournament.host, timezone.now())
    assert (latest(tournament).needs, Race.objects.count()) == ("deal", 0)
    racing.stock()
    tick(clock, 1, tournament, *all)
    assert (latest(tournament).needs, len(seats(tournament))) == ("", 3)


def test_the_scheduler_scores_a_round_whose_finish_nobody_followed_up(clock):
    tournament = started(*people("Ann Bob"))
    clock.shift(20)
    make.moves(game := seats(tournament)["Ann"].game, game.deal.moves, 2000)  # No hook runs.
    assert Race.objects.get().finished_at
    assert by_name(tournament) == {"Ann": 0, "Bob": 0}
    for _ in range(2):
        tick(clock, 1)
        assert by_name(tournament) == {"Ann": 2, "Bob": 0}


def test_processes_that_advance_it_together_score_and_deal_once(transactional_db, monkeypatch):
    monkeypatch.setattr("games.races.services.lifecycle.after_race.steps", [])
    tournament = started(*(all := people("Ann Bob")), break_seconds=0)
    own = seats(tournament)
    for name, moves in (("Bob", 1), ("Ann", 2)):
        make.moves(own[name].game, own[name].game.deal.moves[:moves])
    end_games([seat.game_id for seat in own.values()], timezone.now())
    present(tournament, *all)
    now = timezone.now()
    together(*[lambda: advance(tournament.id, now)] * 4)
    assert by_name(tournament) == {"Ann": 2, "Bob": 1}
    assert (latest(tournament).round, Race.objects.count()) == (2, 2)


def test_a_held_win_takes_no_place_or_points_until_it_is_restored(clock):
    ann, *_, di = all = people("Ann Bob Cy Di")
    tournament = started(*all, rounds=1)
    clock.shift(20)
    own = seats(tournament)
    for name, count in ("Di", 1), ("Cy", 2), ("Bob", 3):
        racing.play(own[name], count)
    assert racing.play(own["Ann"], 4, gap_ms=100).held
    for seat in own.values():
        racing.resign(seat)
    assert table(tournament) == [(1, "Bob", 3), (2, "Cy", 2), (3, "Di", 1), (4, "Ann", 0)]
    assert not podiums_of(ann)
    with racing.committing():
        restore_win(ann.seats.get(), timezone.now())
    assert table(tournament) == [(1, "Ann", 4), (2, "Bob", 3), (3, "Cy", 2), (4, "Di", 1)]
    assert [(each.trophy, each.count) for each in podiums_of(ann)] == [(1, 4)]
    assert not podiums_of(di)


def test_playing_alone_earns_no_trophy(clock):
    tournament = started(*people("Ann"), rounds=1)
    play_round(clock, tournament, Ann=4)
    assert (table(tournament), by_name(tournament, "trophy")) == ([(1, "Ann", 1)], {"Ann": None})


@pytest.mark.parametrize("viewer", ["player", "screen"])
def test_a_frame_is_no_larger_for_a_larger_field(clock, viewer):
    def rows_sent(size):
        tournament = opened(*(all := [make.player() for _ in range(size)]))
        standings = Standings.load(tournament.id)
        who = standings.entries[size // 2].player_id if viewer == "player" else None
        message = standings.message(timezone.now(), who)
        assert message["count"] == len(all)
        return len(message["players"]) + len(message["around"])

    assert rows_sent(61) == rows_sent(70)

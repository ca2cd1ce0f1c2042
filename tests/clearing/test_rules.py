"""Pyramid and TriPeaks in the engine. The vectors are in tests/engine, with every game's."""

from dataclasses import replace

import pytest

from games.cards.clearing.rules import PYRAMID, TRIPEAKS, covers
from games.cards.computer.player import play as computer_plays
from games.cards.engine.history import History
from games.cards.engine.legality import IllegalMove, is_stuck
from games.cards.engine.moves import DEAL, UNDO, parse_move
from games.cards.engine.notation import BadPosition, read_position, write_position
from games.cards.engine.rules import KLONDIKE, VARIANTS
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play, play_all
from games.cards.engine.visibility import silhouette, view, way_back
from games.cards.solver.prove import prove
from games.play.pace import is_superhuman
from tests.positions import laid_out


def test_the_peaks_are_covered_by_the_pairs_that_the_rules_name():
    firsts = [4, 6, 8, 10, 11, 13, 14, 16, 17, *range(19, 28)]
    assert covers(TRIPEAKS) == [[first - 1, first] for first in firsts] + [[]] * 10


@pytest.mark.parametrize(
    ("typed", "listed"), [("p25+p3", "p3+p25"), ("S + P22", "p22+s"), ("w+s", "s+w"), ("W", "w")]
)
def test_a_pair_is_one_move_in_either_order(typed, listed):
    assert (parse_move(typed), str(parse_move(typed))) == (parse_move(listed), listed)


def test_a_card_does_not_pair_with_one_that_lies_on_it():
    with pytest.raises(IllegalMove, match="two free cards"):
        play(laid_out("pyramid", "6C", "7D"), parse_move("p1+p2"))


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        (KLONDIKE, "p22>w p22+w s+w w s p1"),
        (PYRAMID, "t1>f w>f w>t1 p22>w p99 p28+p28"),
        (TRIPEAKS, "t1>t2 p22+w w s p99>w"),
    ],
    ids=lambda value: getattr(value, "id", ""),
)
def test_a_move_of_another_game_is_illegal(rules, moves):
    for move in moves.split():
        with pytest.raises(IllegalMove):
            play(play(deal(rules, "other"), DEAL), parse_move(move))


def test_the_waste_is_turned_over_twice_and_undo_gives_a_redeal_back():
    history = History(laid_out("pyramid", "2C", stock="5D 6D"), [DEAL] * 8)
    assert is_stuck(history.position)
    for _ in range(3):
        history.play(UNDO)
    assert (history.position.redeals, history.position.waste) == (1, ("5D", "6D"))


def test_only_the_top_of_pyramids_stock_is_sent_in_any_pass_and_a_rival_gets_no_heights():
    history = History(deal(PYRAMID, "passes"))
    for _ in range(60):
        stock = history.position.stock
        assert view(history.position)["stock"] == [*stock[:1], *["??"] * len(stock[1:])]
        assert way_back(history)["seen_stock"] is None
        history.play(DEAL)
        assert history.turned_up_at(history.seq) == bool(history.position.stock)
    assert silhouette(history.position) == silhouette(deal(TRIPEAKS, "passes")) == []


@pytest.mark.parametrize(
    ("rules", "change", "cause"),
    [
        (PYRAMID, {"layout": ["AS"]}, "must have 28 entries"),
        (PYRAMID, {"layout": None}, '"layout" must be a list'),
        (PYRAMID, {"redeals": 3}, "from 0 to 2"),
        (PYRAMID, {"redeals": True}, "whole number"),
        (PYRAMID, {"stock": []}, "Missing"),
        (PYRAMID, {"layout": [None, *["AS"] * 27]}, "Place 1 is cleared"),
        (TRIPEAKS, {"gone": ["AS"]}, "stays empty"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(rules, change, cause):
    with pytest.raises(BadPosition, match=cause):
        read_position(write_position(deal(rules, "bad")) | change)


def test_a_position_written_without_dashes_is_the_same():
    position = deal(TRIPEAKS, "dashes")
    layout = [card.lstrip("-").lower() for card in position.layout]
    assert read_position(write_position(position) | {"layout": layout}) == position


def test_the_fair_play_line_allows_time_for_every_move_but_deal():
    moves = [*[DEAL] * 30, *map(parse_move, ["p22", "p23+w", "undo"])]
    assert is_superhuman(PYRAMID, moves, 5999)
    assert not is_superhuman(PYRAMID, moves, 6000)


def test_another_layout_is_only_a_row(monkeypatch):
    columns = replace(TRIPEAKS, id="columns", rows=((0, 2, 4, 6, 8, 10, 12),) * 5, face_down=False)
    monkeypatch.setitem(VARIANTS, columns.id, columns)
    proof = prove(columns, "row")
    assert (columns.cards, len(proof.position.free)) == (35, 7)
    assert play_all(proof.position, proof.solution).is_won
    assert any(computer_plays(deal(columns, str(seed)), 4).won for seed in range(10))

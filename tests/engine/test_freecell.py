import pytest

from games.cards.engine.legality import IllegalMove, is_stuck
from games.cards.engine.moves import parse_move
from games.cards.engine.notation import BadPosition, read_position, write_position
from games.cards.engine.numbered import LAST_NUMBER, deal_number
from games.cards.engine.rules import FREECELL, KLONDIKE
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import make, play, take_back
from tests.positions import ending


def first_row(seed):
    return " ".join(pile[0] for pile in deal(FREECELL, seed).tableau)


def test_a_number_gives_the_deal_that_is_known_by_it():
    assert first_row("1") == "JD 2D 9H JC 5D 7H 7C 5H"
    assert first_row("617") == "7D AD 5C 3S 5S 8C 2D AH"
    assert first_row("11982") == "AH AS 4H AC 2D 6S TS JS"


@pytest.mark.parametrize("seed", ["1", " 1 ", "0001"])
def test_spaces_and_leading_zeros_do_not_change_a_number(seed):
    assert deal_number(seed) == 1


@pytest.mark.parametrize("seed", ["", "0", "-1", "1.0", "1-0", str(LAST_NUMBER + 1), "9" * 5000])
def test_any_other_seed_is_no_number(seed):
    assert deal_number(seed) is None


def test_a_card_goes_to_the_lowest_empty_cell_and_comes_back_from_it():
    position = ending("freecell", "KS QH", cells="KH - KD")
    after, step = make(position, parse_move("t1>c"))
    assert after.cells == ("KH", "QH", "KD", None)
    assert take_back(after, step) == position


def test_a_move_with_too_little_room_says_how_many_cards_could_move():
    run = "QH JS TH"
    position = ending("freecell", run, "KS", "KH", "KD", "KC", "QS", "QD", "QC", cells="JH JD JC")
    with pytest.raises(IllegalMove, match="only 2 cards"):
        play(position, parse_move("t1>t2x3"))


def test_the_space_that_a_run_moves_to_gives_it_no_room():
    position = ending("freecell", "KS QH JS", "KH", "KD", "QS", "QD", "QC", "KC", cells="JH JD JC")
    assert play(position, parse_move("t1>t8x2")).tableau[7] == ("QH", "JS")
    with pytest.raises(IllegalMove, match="only 2 cards"):
        play(position, parse_move("t1>t8x3"))


def test_a_game_is_not_stuck_while_a_cell_is_empty():
    piles = "TC QC KC", "TD QD KD", "TH QH KH", "TS QS KS", "8C JC", "8D JD", "8H JH", "8S JS"
    position = ending("freecell", *piles, cells="9C 9D 9H 9S")
    assert is_stuck(position)
    assert not is_stuck(ending("freecell", "9S " + piles[0], *piles[1:], cells="9C 9D 9H"))


def test_a_game_without_cells_has_none_to_move_to_and_writes_none():
    position = deal(KLONDIKE, "1")
    assert "cells" not in write_position(position)
    with pytest.raises(IllegalMove, match="no cells"):
        play(position, parse_move("t1>c"))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [([None] * 3, "4 entries"), ("7S", "a list"), (["7S", None, None, None], "Doubled: 7S")],
)
def test_bad_cells_are_refused_by_name(cells, cause):
    with pytest.raises(BadPosition, match=cause):
        read_position(write_position(deal(FREECELL, "1")) | {"cells": cells})

import re
from itertools import chain
from random import Random

import pytest

from games.cards.building.words.merits import reason_against
from games.cards.building.words.reasons import advice_for, is_evident, reason_for
from games.cards.computer.sight import first_sight
from games.cards.engine.cards import FACE_UP, SUIT_SIGNS
from games.cards.engine.legality import legal_moves
from games.cards.engine.moves import parse_move
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play
from games.cards.engine.visibility import view
from games.web.phrases import worded
from tests.positions import BUILDING, ending, partway

CROWDED = "8C QD JC", "9C 9D KC", "TC KD", "TD KH", "9S KS", "9H QH", "TS QS", "8S TH"
KING_TO_THREE = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S"
FILLED = ["KS"] * 7  # With three more piles, a table of Spider has no space.


def seen(position):
    return first_sight(view(position)).now


@pytest.mark.parametrize(
    ("position", "moves", "reason"),
    [
        (partway("steve", "7H", "8C"), "t1>t2", "It frees a pile."),
        (partway("steve", "KD 7H", "8H"), "t1>t2", "It makes a longer run in suit."),
        (partway("steve", "AD 7H", "8C"), "t1>t2", "It frees the A♦ to go up."),
        (partway("steve", "KD AH"), "t1>f", "It puts up the A♥, which no card needs."),
        (partway("steve", "KD 3H", up="AC AD 2H AS"), "t1>f", "It puts up the 3♥."),
        (partway("klondike", "-KD 7H", "8C"), "t1>t2", "It turns up a card."),
        (partway("klondike", "8C", waste="7H"), "w>t1", "It brings the 7♥ into play."),
        (partway("klondike", "8C"), "deal", "It is the only move."),
        (
            ending("klondike", "QC", waste="KC KD"),
            "deal",
            "It starts another pass through the stock.",
        ),
        (
            partway("steve", "QD 7H", "8C", "KS"),
            "t1>t2 t1>t3",
            "It is the first of 2 moves. The last frees a pile.",
        ),
        (
            ending("stewart", "7H TH", "9H", "JH", "8H QH", "KH"),
            "t1>t3",
            "It frees the 7♥ to go up. Playing the 9♥ on the 10♥ would bury the 7♥.",
        ),
        (ending("freecell", "JC JD QC KD KC", cells="QD"), "c1>t1", "It frees a cell."),
        (
            ending("freecell", "QC KC KD", cells="JC QD JD TD"),
            "c1>f",
            "It puts up the J♣ and frees a cell.",
        ),
        (ending("freecell", "QC KC"), "t1>c", "It frees the Q♣ to go up."),
        (ending("freecell", "QC KC", "KD"), "t2>c", "It frees a pile."),
        (
            ending("freecell", "JC KC QC"),
            "t1>c t1>c",
            "It is the first of 2 moves. The last frees the J♣ to go up.",
        ),
        (  # The cell that the second move frees is only the one that the first filled.
            ending("freecell", "JC JD KD QC KC QD"),
            "t1>c c1>t1",
            "It uncovers the K♣.",
        ),
        (
            ending("freecell", *CROWDED, cells="QC JD JH JS"),
            "c1>t3 t1>t2x2",
            "It frees a cell. That makes room to move 2 cards together.",
        ),
        (
            partway("spider-2", f"-5H {KING_TO_THREE}", "-6H 2S AS"),
            "t2>t1x2",
            "It completes a run from king to ace.",
        ),
        (partway("spider-2", "KS 7H", "8H"), "t1>t2", "It makes a longer run in suit."),
        (partway("spider-1", "KS 7S", "8S"), "t1>t2", "It makes a longer run."),
        (
            partway("spider-1", "2S 5S", "2S 9S", *FILLED),
            "t1>t10 deal",
            "It fills an empty pile, so that a row can be dealt.",
        ),
        (
            partway("spider-1", "2S 5S", "2S 9S", *FILLED[1:]),
            "t1>t9 t2>t10 deal",
            "It fills an empty pile, so that a row can be dealt.",
        ),
    ],
)
def test_a_reason_names_what_the_move_gains(position, moves, reason):
    assert worded(reason_for(seen(position), list(map(parse_move, moves.split())))) == reason


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (ending("freecell", "QC KC", cells="KD KH KS"), "t1>c", "It fills the last cell."),
        (ending("freecell", "QC KC", cells="KD KH"), "t1>c", ""),
        (partway("spider-2", "8H 7H", "8S"), "t1>t2", "It splits a run in suit."),
        (partway("spider-2", "8H 7H", "8H"), "t1>t2", ""),
    ],
)
def test_a_reason_against_a_move_names_what_it_costs(position, move, reason):
    assert worded(reason_against(seen(position), parse_move(move))) == reason


def test_advice_names_a_cell():
    advice = worded(advice_for(seen(ending("freecell", "QC KC")), [parse_move("t1>c")]))
    assert advice == "Better was the K♣ to a cell. It frees the Q♣ to go up."


def test_a_move_is_evident_only_if_no_other_looks_as_good():
    move = parse_move("t1>t2")
    assert is_evident(seen(partway("klondike", "-KD 7H", "8C")), move)
    assert not is_evident(seen(partway("klondike", "-KD 7H", "8C", "-KS 7D")), move)


@pytest.mark.parametrize("rules", BUILDING.values(), ids=BUILDING)
def test_every_move_has_a_reason_that_names_only_visible_cards(rules):
    position, chance = deal(rules, "reasons"), Random(1)
    suits = {sign: suit for suit, sign in SUIT_SIGNS.items()}
    for _ in range(25):
        if not (moves := list(legal_moves(position))):
            break
        sight = seen(position)
        visible = set(chain(*sight.tableau, sight.waste, sight.foundations, sight.cells))
        for move in moves:
            is_evident(sight, move)
            words = worded(reason_for(sight, [move])) + worded(advice_for(sight, [move]))
            words += worded(reason_against(sight, move))
            named = re.findall(r"(10|\w)([♣♦♥♠])", words)
            assert {
                FACE_UP[rank.replace("10", "T") + suits[sign]] for rank, sign in named
            } <= visible
        position = play(position, chance.choice(moves))

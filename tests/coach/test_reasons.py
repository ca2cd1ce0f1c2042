import re
from random import Random

import pytest

from games.coach.reasons import SUIT_SIGNS, advice_for, is_evident, reason_for
from games.computer.sight import first_sight
from games.engine.cards import FACE_UP
from games.engine.legality import legal_moves
from games.engine.moves import parse_move
from games.engine.rules import VARIANTS
from games.engine.shuffle import deal
from games.engine.steps import play
from games.engine.visibility import view
from tests.positions import ending, partway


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
            partway("steve", "QD 7H", "8C", "KS"),
            "t1>t2 t1>t3",
            "It is the first of 2 moves, and the last frees a pile.",
        ),
        (
            ending("stewart", "7H TH", "9H", "JH", "8H QH", "KH"),
            "t1>t3",
            "It frees the 7♥ to go up. The 9♥ on the 10♥ would bury the 7♥.",
        ),
    ],
)
def test_a_reason_names_what_the_move_gains(position, moves, reason):
    assert reason_for(seen(position), list(map(parse_move, moves.split()))) == reason


def test_a_move_is_evident_only_if_no_other_looks_as_good():
    move = parse_move("t1>t2")
    assert is_evident(seen(partway("klondike", "-KD 7H", "8C")), move)
    assert not is_evident(seen(partway("klondike", "-KD 7H", "8C", "-KS 7D")), move)


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_every_move_has_a_reason_that_names_only_visible_cards(rules):
    position, chance = deal(rules, "reasons"), Random(1)
    suits = {sign: suit for suit, sign in SUIT_SIGNS.items()}
    for _ in range(25):
        if not (moves := list(legal_moves(position))):
            break
        sight = seen(position)
        visible = {
            card for pile in (*sight.tableau, sight.waste, sight.foundations) for card in pile
        }
        for move in moves:
            is_evident(sight, move)
            words = reason_for(sight, [move]) + advice_for(sight, [move])
            named = re.findall(r"(10|\w)([♣♦♥♠])", words)
            assert {
                FACE_UP[rank.replace("10", "T") + suits[sign]] for rank, sign in named
            } <= visible
        position = play(position, chance.choice(moves))

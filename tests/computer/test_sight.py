import random

import pytest

from games.cards.computer.sight import guess, sight_of, unseen
from games.cards.engine.cards import FACE_UP
from games.cards.engine.history import History
from games.cards.engine.legality import legal_moves
from games.cards.engine.moves import DEAL, UNDO, parse_move
from games.cards.engine.notation import read_position, write_position
from games.cards.engine.rules import KLONDIKE_3, STEVE
from games.cards.engine.shuffle import deal
from games.cards.engine.visibility import HIDDEN, view
from tests.positions import BUILDING, ending


def places(position):
    return [card for pile in (*position.tableau, position.stock, position.waste) for card in pile]


def test_a_card_that_an_undo_hides_again_is_remembered():
    history = History(ending("stewart", "-KD -KC QC"), [parse_move("t1>f"), UNDO])
    sight = sight_of(history)
    assert sight.now.tableau[0] == sight.start.tableau[0] == (HIDDEN, "-KC", "QC")
    assert unseen(sight.now) == ["KD"]


def test_a_row_that_is_taken_back_is_remembered():
    start = deal(STEVE, "row")
    assert sight_of(History(start, [DEAL, UNDO])).now.stock == start.stock[:8] + (HIDDEN,) * 60


def test_one_pass_shows_the_whole_stock():
    start = deal(KLONDIKE_3, "pass")
    assert sight_of(History(start, [DEAL] * 9)).now.stock == start.stock


@pytest.mark.parametrize("rules", BUILDING.values(), ids=BUILDING)
def test_a_sight_names_each_card_that_has_shown_and_no_other(rules):
    history, chance = History(deal(rules, "sight")), random.Random(1)
    fewest_in_stock, shown = len(history.position.stock), set()
    for _ in range(80):
        moves = [*legal_moves(history.position), *[UNDO] * bool(history.standing)]
        if moves:
            history.play(chance.choice(moves))
        tableau = view(history.position)["tableau"]
        shown |= {(n, len(pile) - 1) for n, pile in enumerate(tableau)}
        fewest_in_stock = min(fewest_in_stock, len(history.position.stock))
    now, true = sight_of(history).now, history.position
    never_turned = [
        card
        for n, pile in enumerate(true.tableau)
        for at, card in enumerate(pile)
        if card != FACE_UP[card] and (n, at) not in shown
    ]
    assert places(now).count(HIDDEN) == len(never_turned) + fewest_in_stock
    assert all(seen in (HIDDEN, card) for seen, card in zip(places(now), places(true), strict=True))
    assert view(read_position(write_position(guess(now, 7)))) == view(true)

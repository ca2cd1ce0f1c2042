from collections import Counter
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.cards.engine.goals import score_of
from games.cards.engine.legality import IllegalMove, is_stuck, legal_moves
from games.cards.engine.moves import MalformedMove, parse_move
from games.cards.engine.notation import all_cards, read_position, write_position
from games.cards.engine.rules import VARIANTS
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import make, take_back
from tests.positions import CLEARING, data, ending

VECTORS = data("rule-vectors") + data("freecell-spider-vectors") + data("pyramid-tripeaks-vectors")
PILES = [f"t{n}" for n in range(1, 14)]
CELLS = [f"c{n}" for n in range(1, 6)]
PLACES = [f"p{n}" for n in range(1, 30)]
EVERY_MOVE = [
    "deal",
    "undo",
    *(f"{source}>f" for source in [*PILES, *CELLS, "w"]),
    *(f"{source}>c" for source in PILES),
    *(f"{a}>{b}" for a, b in product(CELLS, PILES)),
    *(f"{a}>{b}" for a, b in product(["w", *(f"f{n}" for n in range(1, 10)), *PILES], PILES)),
    *(f"{a}>{b}x{n}" for a, b, n in product(PILES, PILES, range(2, 14))),
    *(f"{place}>w" for place in PLACES),
    *("+".join(some) for count in (1, 2) for some in combinations([*PLACES, "s", "w"], count)),
]


def allows(position, text):
    try:
        make(position, parse_move(text))
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_engine_passes_the_rule_vectors(variant):
    vectors = [line for line in VECTORS if line["position"]["variant"] == variant]
    assert vectors
    for line in vectors:
        position = read_position(line["position"])
        assert sorted(map(str, legal_moves(position))) == line["legal"]
        assert sorted(text for text in EVERY_MOVE if allows(position, text)) == line["legal"]
        assert score_of(position) == (
            line["score"] if variant in CLEARING else line.get("score", position.cards_up)
        )
        if line["move"]:
            after, step = make(position, parse_move(line["move"]))
            assert write_position(after) == line["after"]
            assert take_back(after, step) == position


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(), chance=st.integers().map(Random))
def test_moves_and_undos_keep_every_card_once(variant, seed, chance):
    position = deal(VARIANTS[variant], str(seed))
    standing = []
    for _ in range(150):
        moves = list(legal_moves(position))
        if standing and (not moves or chance.random() < 0.25):
            before, step = standing.pop()
            position = take_back(position, step)
            assert position == before
        elif moves:
            after, step = make(position, chance.choice(moves))
            standing.append((position, step))
            position = after
        assert Counter(all_cards(position)) == Counter(position.rules.all_cards)


def test_a_mixed_suit_run_does_not_move():
    position = ending("steve", "QH JS", "KC", "KH KS QS")
    assert not allows(position, "t1>t2x2")
    assert allows(position, "t3>t4x2")


def test_a_position_with_no_move_is_stuck_and_a_won_one_is_not():
    assert is_stuck(ending("stewart", "-QC KC"))
    assert not is_stuck(ending("stewart", "-KC QC"))
    assert not is_stuck(ending("stewart"))


@pytest.mark.parametrize("text", [" T3>T5X4 ", "t3 > t5 x4\r\n"])
def test_letter_case_and_spaces_do_not_change_a_move(text):
    assert str(parse_move(text)) == "t3>t5x4"


@pytest.mark.parametrize(
    "text",
    [
        *("", "t0>t1", "t1>t2x0", "f1>f", "w>t1x2", "t1>fx2", "t1>w", "t١>t2", "t1>t2>t3"),
        *("c1>c", "t1>c1", "c>t1", "w>c", "f1>c", "t1>cx2", "c1>t1x2"),
        *("p0", "p1>s", "s>w", "p1+p2+p3", "p1+", "p1>p2", "p1+t2"),
    ],
)
def test_a_malformed_move_is_refused(text):
    with pytest.raises(MalformedMove):
        parse_move(text)

"""The engine plays every lesson."""

from collections import Counter
from dataclasses import asdict

import pytest

from games.cards.building.engine.legality import check
from games.cards.building.engine.places import longest_move
from games.cards.building.rules import FaceDown, Goal, Stock
from games.cards.engine.cards import KING
from games.cards.engine.goals import score_of
from games.cards.engine.history import History
from games.cards.engine.legality import IllegalMove, legal_moves
from games.cards.engine.moves import parse_move
from games.cards.engine.notation import all_cards, read_position, write_position
from games.cards.engine.rules import (
    FREECELL,
    KLONDIKE,
    SPIDER_1,
    SPIDER_2,
    SPIDER_4,
    STEVE,
    STEWART,
    VARIANTS,
)
from games.lessons.facts import family
from games.lessons.steps import LESSONS
from tests.positions import BUILDING

every_game = pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
every_building_game = pytest.mark.parametrize("rules", BUILDING.values(), ids=BUILDING)
every_spider = pytest.mark.parametrize("rules", [SPIDER_1, SPIDER_2, SPIDER_4], ids=lambda r: r.id)
WORDS_A_SECOND, SECONDS_A_PRESS = 200 / 60, 2


def played(step, rules):
    """Raises IllegalMove unless the engine allows every move."""
    return History(step.position(rules), [parse_move(move) for move, _ in step.script()]).position


def step_called(title, rules):
    (step,) = (step for step in LESSONS[rules.id] if step.title == title)
    return step


@every_building_game
def test_every_step_is_legal_on_a_few_cards_that_the_game_could_show(rules):
    for step in LESSONS[rules.id]:
        position = step.position(rules)
        assert score_of(played(step, rules)) > score_of(position), step.title
        assert not Counter(all_cards(position)) - Counter(rules.all_cards), step.title
        assert len(position.tableau) == len(rules.piles)
        assert sum(map(len, position.tableau)) <= 16
        assert not any(pile[-1].startswith("-") for pile in position.tableau if pile)
        assert "-" not in "".join(step.cards["piles"]) or rules.face_down is not FaceDown.NONE
        assert not position.stock or rules.stock is not Stock.NONE


@every_building_game
def test_a_lesson_has_four_to_six_steps_and_ends_in_a_win_with_the_whole_pack(rules):
    steps = LESSONS[rules.id]
    assert 4 <= len(steps) <= 6
    assert [played(step, rules).is_won for step in steps] == [False] * (len(steps) - 1) + [True]
    left = KING if rules.goal is Goal.RUNS else 3
    assert read_position(write_position(steps[-1].position(rules))).cards_up == rules.cards - left


@every_game
def test_a_lesson_is_read_and_played_in_under_two_minutes(rules):
    seconds = 0
    for step in LESSONS[rules.id]:
        text = " ".join([step.title, *{words for _, words in step.script()}, step.result])
        seconds += len(text.split()) / WORDS_A_SECOND + (len(step.moves) + 1) * SECONDS_A_PRESS
    assert seconds < 120


@pytest.mark.parametrize("parent", [STEVE, STEWART, KLONDIKE, SPIDER_4], ids=lambda rules: rules.id)
def test_a_relative_adds_one_step_and_keeps_none_that_is_untrue_of_it(parent):
    for relative in family(parent):
        changed = {name for name, rule in asdict(parent).items() if asdict(relative)[name] != rule}
        kept = [step for step in LESSONS[relative.id] if step in LESSONS[parent.id]]
        assert len(LESSONS[relative.id]) == len(kept) + 1
        assert kept == [step for step in LESSONS[parent.id] if changed.isdisjoint(step.needs)]


def test_the_trap_that_stewarts_lesson_takes_back_does_leave_no_move():
    (step,) = (step for step in LESSONS["stewart"] if "undo" in dict(step.script()))
    trapped = History(step.position(STEWART), [parse_move(step.moves[0])]).position
    assert not list(legal_moves(trapped))


def test_the_card_that_borrows_a_cell_has_nowhere_else_to_go():
    start = step_called("Borrow a cell", FREECELL).position(FREECELL)
    assert [move for move in map(str, legal_moves(start)) if move.startswith("t3")] == ["t3>c"]


@pytest.mark.parametrize(
    ("rules", "title", "move", "reason"),
    [
        (FREECELL, "Make room for a run", "t3>t5x3", "room to move only 2 cards"),
        (FREECELL, "A space doubles it", "t3>t4x4", "room to move only 2 cards"),
        (SPIDER_2, "Runs in one suit", "t4>t6x3", "do not move together"),
        (SPIDER_4, "Runs in one suit", "t4>t6x3", "do not move together"),
        (SPIDER_4, "King down to ace", "t6>f", "Only a whole run"),
        (SPIDER_1, "Deal a row", "deal", "Every pile needs a card"),
    ],
    ids=lambda value: getattr(value, "id", value),
)
def test_what_a_step_says_cannot_be_done_is_refused_for_that_reason(rules, title, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        check(step_called(title, rules).position(rules), parse_move(move))


def test_the_space_that_doubles_the_room_makes_it_four():
    assert longest_move(step_called("A space doubles it", FREECELL).position(FREECELL), 4) == 4


@every_spider
def test_spiders_lesson_gives_the_engines_scores(rules):
    step = step_called("Score as you build", rules)
    assert f"make {score_of(step.position(rules))}." in step.idea
    assert f"Now you have {score_of(played(step, rules))}." in step.result
    first, *_, last = LESSONS[rules.id]
    assert f"scores {score_of(played(first, rules))}." in step.result
    assert f"make {score_of(played(last, rules))}," in last.result

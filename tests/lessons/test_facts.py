from dataclasses import replace

import pytest

from games.cards.building.engine.legality import can_deal
from games.cards.building.rules import Space
from games.cards.building.words.lessons import lesson_position
from games.cards.engine import rules, shuffle, visibility
from games.cards.engine.family import CARD_HEIGHT, CARD_WIDTH
from games.cards.engine.goals import score_of
from games.lessons.facts import aim, differences, facts, family, room, score_rule
from games.lessons.picture import SEED, picture
from games.pages.advice import ADVICE

every_game = pytest.mark.parametrize("row", rules.VARIANTS.values(), ids=rules.VARIANTS)


def test_every_game_and_no_other_has_advice():
    assert ADVICE.keys() == rules.VARIANTS.keys()


def test_every_win_rate_says_where_it_comes_from():
    assert all(advice.evidence for advice in ADVICE.values() if advice.winnable)


@pytest.mark.parametrize(
    ("row", "topic", "words"),
    [
        (rules.STEVE, "The deal", "Two decks, in 8 piles of 1, 2, 3 and so on up to 8 cards"),
        (rules.STEVE, "The stock", "The other 68 cards"),
        (rules.STEVE, "The stock", "The last row has only 4 cards"),
        (rules.STEWART, "The deal", "12 piles of 4 cards. The aces start on the foundations"),
        (rules.STEWART_BURIED, "The deal", "4 piles of 5 cards and 8 piles of 4 cards"),
        (rules.KLONDIKE_3, "The stock", "24 cards to the waste, 3 at a time"),
        (rules.FREECELL, "Cells", "Each of the 4 cells"),
        (rules.SPIDER_1, "The deal", "104 cards, all spades, in 4 piles of 6 cards and 6 piles"),
        (rules.SPIDER_2, "The deal", "104 cards, all hearts or spades"),
        (rules.SPIDER_4, "The stock", "The other 50 cards"),
        (rules.VARIANTS["pyramid"], "The stock", "stock’s 24 cards is face up"),
        (rules.VARIANTS["tripeaks"], "The deal", "rows of 3, 6, 9 and 10"),
        (rules.VARIANTS["tripeaks"], "The stock", "the other 23"),
    ],
)
def test_the_numbers_are_worked_out_from_the_row(row, topic, words):
    assert words in facts(row)[topic]


def spider(piles):
    return lesson_position(rules.SPIDER_4, piles, stock="KS")


def test_spiders_aim_and_score_are_the_engines():
    assert aim(rules.SPIDER_4).startswith("Build 8 runs")
    assert f"9♠ 8♠ 7♠ counts {score_of(spider(['-TS 9S 8S 7S 6H']))}." in score_rule(rules.SPIDER_4)


def test_a_space_stops_a_row_just_when_the_facts_say():
    assert "fewer than 10 cards" in facts(rules.SPIDER_4)["The stock"]
    assert can_deal(spider(["2S"] * 9))
    assert not can_deal(spider(["2S"] * 8 + ["2S 2S"]))


def test_the_room_is_one_more_than_the_empty_cells_and_doubles_with_each_space():
    assert room(rules.FREECELL) == [[1, 2, 3, 4, 5], [2, 4, 6, 8, 10], [4, 8, 12, 16, 20]]


def test_changing_a_row_changes_its_facts():
    changed = replace(rules.STEWART, space=Space.KING)
    assert differences(rules.STEWART, changed) == [
        "An empty pile takes only a king, or a run that starts with one."
    ]


@every_game
def test_every_game_but_freecell_has_relatives_and_each_differs_in_words(row):
    assert bool(family(row)) == (row != rules.FREECELL)
    assert all(differences(row, other) for other in family(row))


@every_game
def test_the_picture_is_what_a_player_would_see_of_a_real_deal(row):
    view = visibility.view(shuffle.deal(row, SEED))
    if "layout" in view:
        on_show = [*view["layout"], *(view["waste"] or view["stock"][:1]), "??"]
    else:
        on_show = view["stock"][:1] + view["foundations"] + [c for p in view["tableau"] for c in p]
    drawn = [placed.card for placed in picture(row).cards]
    assert list(filter(None, drawn)) == list(filter(None, on_show))


@every_game
def test_every_card_has_its_own_place_inside_the_picture(row):
    drawn = picture(row)
    places = {(placed.x, placed.y) for placed in drawn.cards}
    assert len(places) == len(drawn.cards)
    assert all(0 <= x <= drawn.width - CARD_WIDTH for x, _ in places)
    assert all(0 <= y <= drawn.height - CARD_HEIGHT for _, y in places)

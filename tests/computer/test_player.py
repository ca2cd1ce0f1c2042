import pytest

from games.cards.computer.advice import chance, choices
from games.cards.computer.player import LEVELS, play
from games.cards.computer.sight import Sight, first_sight, guess
from games.cards.engine.moves import DEAL, parse_move
from games.cards.engine.notation import read_position
from games.cards.engine.rules import FREECELL, KLONDIKE_3, SPIDER_2, STEVE, STEWART, VARIANTS
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play as play_move
from games.cards.engine.steps import play_all
from games.cards.engine.visibility import view
from tests.positions import BUILDING, data, ending, three_from_won

VERDICTS = [
    (read_position(each["position"]), each["winnable"]) for each in data("stewart-verdicts")
]
WINNABLE = [position for position, winnable in VERDICTS if winnable]
WITH_HIDDEN_CARDS = {name: rules for name, rules in VARIANTS.items() if rules is not FREECELL}


def with_two_cards_swapped(position):
    """The last two of the stock, or else the first cards of the last two piles."""
    if position.stock and not position.rules.stock_returns:
        return position._replace(stock=position.stock[:-2] + position.stock[:-3:-1])
    *others, one, two = position.tableau
    return position._replace(tableau=(*others, (two[0], *one[1:]), (one[0], *two[1:])))


def moves_in_common(position, other, level):
    """How many moves come before the two look different. Fails if any of those differ."""
    moves, others = play(position, level).moves, play(other, level).moves
    for count, move in enumerate(moves):
        if view(position) != view(other):
            return count
        assert others[count] == move
        position, other = play_move(position, move), play_move(other, move)
    assert view(position) != view(other) or len(others) == len(moves)
    return len(moves)


@pytest.mark.parametrize("level", LEVELS[:-1])
@pytest.mark.parametrize("rules", WITH_HIDDEN_CARDS.values(), ids=WITH_HIDDEN_CARDS)
def test_hidden_cards_change_no_move_until_one_shows(rules, level):
    position = WINNABLE[0] if rules is STEWART else deal(rules, "blind")
    swapped, shuffled = with_two_cards_swapped(position), guess(first_sight(view(position)).now, 1)
    assert position != swapped
    assert moves_in_common(position, swapped, level) >= moves_in_common(position, shuffled, level)


@pytest.mark.parametrize("position", [WINNABLE[1], deal(STEVE, "best"), deal(KLONDIKE_3, "best")])
def test_the_strongest_level_is_blind_too(position):
    assert moves_in_common(position, with_two_cards_swapped(position), LEVELS[-1]) > 0


@pytest.mark.parametrize(
    "deals",
    [
        WINNABLE[:30],
        *([deal(each, str(n)) for n in range(30)] for each in (STEVE, KLONDIKE_3)),
        *([deal(each, str(n)) for n in range(10)] for each in (FREECELL, SPIDER_2)),
    ],
)
def test_a_stronger_level_wins_more_and_its_wins_are_real(deals):
    weak, strong = ([play(position, level) for position in deals] for level in (1, 3))
    assert sum(each.won for each in strong) > sum(each.won for each in weak)
    for position, played in zip(deals * 2, weak + strong, strict=True):
        assert play_all(position, played.moves).is_won == played.won


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("variant", VARIANTS)
def test_an_ending_is_won_and_a_won_game_has_no_move(variant, level):
    run = "-7S -QS JS TS 9S 8S", "KS", "6S 5S 4S 3S 2S AS"
    piles = run if variant.startswith("spider") else ("-KD -QC JC", "KC")
    position = ending(variant, *piles) if variant in BUILDING else three_from_won(variant)[0]
    played = play(position, level)
    assert played.won
    assert play(play_all(position, played.moves), level) == (True, ())


def test_spaces_are_filled_so_that_a_row_can_be_dealt():
    position = ending("spider-1", "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S", stock="2S AS")
    played = play(position, 3)
    before = play_all(position, played.moves[: played.moves.index(DEAL)])
    assert all(before.tableau)
    assert played.won


def test_with_every_card_known_stewart_has_a_chance_just_when_it_can_be_won():
    assert [chance(Sight(each, each)) > 0 for each, _ in VERDICTS] == [won for _, won in VERDICTS]


def test_burying_a_card_that_must_move_first_is_the_worst_choice():
    # The queen must leave the nine, and cannot once the jack is on her.
    position = ending("stewart", "9C QC", "TC JC", "KC")
    assert play(position, 5).won
    ranked = choices(Sight(position, position))
    assert (ranked[-1].moves, ranked[-1].chance) == ((parse_move("t2>t1"),), 0)
    assert ranked[0].chance == 1

from functools import cache
from itertools import chain

import pytest

from games.cards.engine.cards import is_face_up
from games.cards.engine.legality import legal_moves
from games.cards.engine.moves import parse_move
from games.cards.engine.notation import read_position, write_position
from games.cards.engine.rules import CARLTON, FREECELL, STEVE, STEWART
from games.cards.engine.steps import play, play_all
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Outcome
from games.puzzles import proving
from games.puzzles.book import Goal, key_of, refute, solution
from games.puzzles.mining import MOST_LUCK, MOVES_TO_FIND, from_mistake, mine
from games.puzzles.natural import natural_move, settle, take_turn
from games.puzzles.proving import prove
from tests.positions import ending
from tests.puzzles.cases import CELLS_FULL, CRAMPED, PINNED, proved

pytestmark = pytest.mark.slow


@cache
def first_mined(rules):
    return next((seed, found) for seed in map(str, range(60)) if (found := mine(rules, seed)))


@pytest.mark.parametrize("rules", [STEVE, STEWART, CARLTON, FREECELL], ids=lambda rules: rules.id)
def test_a_mined_puzzle_is_short_and_in_view_and_its_natural_move_loses(rules):
    seed, found = first_mined(rules)
    start = read_position(write_position(found.position))
    assert all(map(is_face_up, chain(*start.tableau)))
    assert (start.stock, start.waste, settle(start)[1]) == ((), (), [])
    assert found.trap == natural_move(start)
    assert solve(play(start, found.trap)).result is Outcome.LOST
    end, turns = solution(start, found.book)
    assert len(turns) in MOVES_TO_FIND
    assert 0 < found.luck <= MOST_LUCK
    assert end == play_all(start, chain(*turns))
    assert solve(end).result is Outcome.WON
    reached = {Goal.WIN: end.is_won, Goal.SPACE: () in end.tableau, Goal.CELL: None in end.cells}
    assert reached[found.goal]
    assert mine(rules, seed) == found


@pytest.mark.parametrize("rules", [STEVE, STEWART, FREECELL], ids=lambda rules: rules.id)
def test_a_book_has_every_move_that_still_wins_and_no_other(rules):
    _, found = first_mined(rules)
    waiting, seen, verdicts = [found.position], {key_of(found.position)}, set()
    for position in waiting:
        for move in legal_moves(position):
            reached = take_turn(position, move)[0]
            key = key_of(reached)
            # Solved before the safe cards go up, so that sending them is tested too.
            result = solve(play(position, move), max_nodes=200_000).result
            assert result is (Outcome.WON if key in found.book else Outcome.LOST)
            verdicts.add(result)
            if found.book.get(key) and key not in seen:
                seen.add(key)
                waiting.append(reached)
    assert verdicts == {Outcome.WON, Outcome.LOST}


def test_stored_books_keep_their_keys_whatever_the_order_of_the_piles():
    position = PINNED[0]
    assert key_of(position) == "028d75ef48e8e57e"
    assert key_of(position._replace(tableau=position.tableau[::-1])) == key_of(position)


def test_a_key_tells_a_card_in_a_cell_from_one_on_a_pile_but_not_one_cell_from_another():
    first, second = (ending("freecell", "KC", cells=cells) for cells in ("KD KH", "KH - KD"))
    assert key_of(first) == key_of(second) != key_of(ending("freecell", "KC", "KD", cells="KH"))


def test_safe_cards_go_up_from_cells_too():
    end, moves = settle(ending("freecell", "KC", "KD", cells="QD - QC"))
    assert end.is_won
    assert list(map(str, moves)) == ["c1>f", "c3>f", "t1>f", "t2>f"]


def test_natural_play_digs_with_a_cell_before_a_space_and_empties_a_cell_when_it_can():
    assert str(natural_move(ending("freecell", "JC KC QC"))) == "t1>c"
    assert str(natural_move(ending("freecell", "JC JD QC KD KC", cells="QD"))) == "c1>t1"


def test_with_cells_each_losing_move_is_refuted_by_a_buried_card():
    start, book = CELLS_FULL[0], proved(CELLS_FULL).book
    after = {move: take_turn(start, move)[0] for move in legal_moves(start)}
    losing = {move: lost for move, lost in after.items() if key_of(lost) not in book}
    assert losing
    for move, lost in losing.items():
        turns, card, pile = refute(lost, move)
        assert card in play_all(lost, chain(*turns)).tableau[pile][:-1]


def test_nothing_is_proved_without_a_loss_or_past_a_bound(monkeypatch):
    position, trap = CRAMPED[0], parse_move(CRAMPED[1])
    assert prove(position, trap, Goal.SPACE, most=60)
    assert not prove(position, parse_move("t5>t8"), Goal.SPACE, most=60)
    assert not prove(position, trap, Goal.SPACE, most=2)
    monkeypatch.setattr(proving, "BUDGET", 1)
    assert not prove(position, trap, Goal.SPACE, most=60)


def test_luck_is_the_chance_that_random_moves_solve_it():
    # Of three first moves one loses. After the diamond's, one of two does.
    assert proved(PINNED).luck == pytest.approx(1 / 3 + 1 / 3 / 2)


def test_a_refutation_blames_the_card_that_the_wrong_move_shut_in():
    # The nine of diamonds is buried too, and is the lower card.
    position = ending("stewart", "TC QC", "JC", "KC", "9D KD", "JD", "QD", "TD")
    wrong = parse_move("t2>t1")
    turns, card, pile = refute(take_turn(position, wrong)[0], wrong)
    assert (card, pile) == ("TC", 0)
    assert turns
    assert natural_move(play_all(position, [wrong, *chain(*turns)])) is None


def test_a_mistake_is_shown_face_up_and_after_its_safe_cards():
    before = ending("stewart", "-TC QC", "JC", "KC", "-KD QD")
    found = from_mistake(before, parse_move("t2>t1"))
    assert found.position == ending("stewart", "TC QC", "JC", "KC")
    assert str(found.trap) == "t2>t1"


def test_a_mistake_that_does_not_lose_or_has_a_stock_gives_no_puzzle():
    piles = "TC QC", "JC", "KC"
    assert not from_mistake(ending("stewart", *piles), parse_move("t1>t3"))
    cramped = CRAMPED[0]
    assert from_mistake(cramped, parse_move(CRAMPED[1]))
    dealing = cramped._replace(stock=("KH",), foundations=(*cramped.foundations[:6], "QH", "7S"))
    assert not from_mistake(dealing, parse_move(CRAMPED[1]))


def test_a_mistake_in_freecell_comes_back_with_its_cells():
    before, trap = CELLS_FULL
    found = from_mistake(before, parse_move(trap))
    assert (found.position, found.goal) == (before, Goal.CELL)


def test_a_mistake_in_spider_is_not_even_searched(monkeypatch):
    monkeypatch.setattr(proving, "decide", None)
    before = ending("spider-1", "KS", "QS", "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS")
    assert not from_mistake(before, parse_move("t2>t1"))

from functools import cache
from itertools import chain

import pytest

from games.engine.cards import is_face_up
from games.engine.legality import legal_moves
from games.engine.moves import parse_move
from games.engine.notation import read_position, write_position
from games.engine.rules import CARLTON, STEVE, STEWART
from games.engine.steps import play, play_all
from games.puzzles import proving
from games.puzzles.book import Goal, key_of, refute, solution
from games.puzzles.mining import MOST_LUCK, MOVES_TO_FIND, from_mistake, mine
from games.puzzles.natural import natural_move, settle, take_turn
from games.puzzles.proving import prove
from games.solver.solve import solve
from games.solver.verdict import Result
from tests.positions import ending
from tests.puzzles.cases import CRAMPED, PINNED, proved

pytestmark = pytest.mark.slow


@cache
def first_mined(rules):
    return next((seed, found) for seed in map(str, range(60)) if (found := mine(rules, seed)))


@pytest.mark.parametrize("rules", [STEVE, STEWART, CARLTON], ids=lambda rules: rules.id)
def test_a_mined_puzzle_is_short_and_in_view_and_its_natural_move_loses(rules):
    seed, found = first_mined(rules)
    start = read_position(write_position(found.position))
    assert all(map(is_face_up, chain(*start.tableau)))
    assert (start.stock, start.waste, settle(start)[1]) == ((), (), [])
    assert found.trap == natural_move(start)
    assert solve(play(start, found.trap)).result is Result.LOST
    end, turns = solution(start, found.book)
    assert len(turns) in MOVES_TO_FIND
    assert 0 < found.luck <= MOST_LUCK
    assert end == play_all(start, chain(*turns))
    assert solve(end).result is Result.WON
    assert end.is_won if found.goal is Goal.WIN else not all(end.tableau)
    assert mine(rules, seed) == found


@pytest.mark.parametrize("rules", [STEVE, STEWART], ids=lambda rules: rules.id)
def test_a_book_has_every_move_that_still_wins_and_no_other(rules):
    _, found = first_mined(rules)
    waiting, seen, verdicts = [found.position], {key_of(found.position)}, set()
    for position in waiting:
        for move in legal_moves(position):
            reached = take_turn(position, move)[0]
            key = key_of(reached)
            # Solved before the safe cards go up, so that sending them is tested too.
            result = solve(play(position, move), max_nodes=200_000).result
            assert result is (Result.WON if key in found.book else Result.LOST)
            verdicts.add(result)
            if found.book.get(key) and key not in seen:
                seen.add(key)
                waiting.append(reached)
    assert verdicts == {Result.WON, Result.LOST}


def test_stored_books_keep_their_keys_whatever_the_order_of_the_piles():
    position = PINNED[0]
    assert key_of(position) == "028d75ef48e8e57e"
    assert key_of(position._replace(tableau=position.tableau[::-1])) == key_of(position)


def test_nothing_is_proved_without_a_loss_or_past_a_bound(monkeypatch):
    position, trap = CRAMPED[0], parse_move(CRAMPED[1])
    assert prove(position, trap, most=60)
    assert not prove(position, parse_move("t5>t8"), most=60)
    assert not prove(position, trap, most=2)
    monkeypatch.setattr(proving, "BUDGET", 1)
    assert not prove(position, trap, most=60)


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

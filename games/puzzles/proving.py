"""Writing a puzzle's book. This searches, so only the worker imports it."""

from statistics import fmean
from typing import NamedTuple

from games.cards.building.engine.legality import legal_moves
from games.cards.building.engine.position import Position
from games.cards.building.rules import Space
from games.cards.building.solver.attempts import Finding, decide
from games.cards.building.solver.search import LOST, WON
from games.cards.engine.moves import Move
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Outcome
from games.puzzles.book import Book, Goal, key_of
from games.puzzles.natural import play_on, take_turn

BUDGET = 20_000  # Positions in each search.
LONGEST = 20  # Moves to find, from anywhere in a book.


class Proved(NamedTuple):
    position: Position
    trap: Move  # The tempting move, which loses.
    goal: Goal
    book: Book
    luck: float  # The chance that random moves solve it.


def search(position: Position, budget: int) -> Finding:
    return decide(position, budget, lambda: False)


def next_positions(position: Position) -> dict[str, Position]:
    """Each other position that one turn leads to, by its key."""
    reached = (take_turn(position, move)[0] for move in legal_moves(position))
    found = {key_of(each): each for each in reached}
    found.pop(key_of(position), None)
    return found


def goals_for(start: Position) -> list[Goal]:
    """What a puzzle may ask for. Room is worth asking for only where there is none."""
    if start.rules.space is not Space.ANYTHING or not all(start.tableau):
        return [Goal.WIN]
    return [Goal.CELL, Goal.SPACE] if start.cells and all(start.cells) else [Goal.SPACE]


def _is_solved(position: Position, goal: Goal, finish_naturally: bool) -> bool:
    """The engine has played a win from any position for which this is true."""
    if goal is Goal.WIN:
        return (play_on(position)[0] if finish_naturally else position).is_won
    has_room = not all(position.cells if goal is Goal.CELL else position.tableau)
    return has_room and solve(position, max_nodes=BUDGET).result is Outcome.WON


def prove(
    start: Position, trap: Move, goal: Goal, most: int, finish_naturally: bool = False
) -> Proved | None:
    """Decides every move from every position that is winning and not yet solved.

    None unless the start is won and the trap is lost, or with over `most` such positions, or if
    any search is left undecided.
    """
    trapped = take_turn(start, trap)[0]
    if search(trapped, BUDGET).outcome != LOST or search(start, BUDGET).outcome != WON:
        return None
    unsolved, choices = [start], {}
    solved, seen = set(), {key_of(start)}
    for position in unsolved:
        following = next_positions(position)
        choices[key_of(position)] = list(following)
        for key, reached in following.items():
            if key in seen:
                continue
            seen.add(key)
            if (outcome := search(reached, BUDGET).outcome) == LOST:
                continue
            if _is_solved(reached, goal, finish_naturally):
                solved.add(key)
            elif outcome == WON and len(unsolved) < most:
                unsolved.append(reached)
            else:
                return None

    book, luck = dict.fromkeys(solved, 0), dict.fromkeys(solved, 1.0)
    for to_go in range(1, LONGEST + 1):
        book = {key: to_go for key, keys in choices.items() if book.keys() & keys} | book
        luck |= {key: fmean(luck.get(each, 0) for each in keys) for key, keys in choices.items()}
    if choices.keys() - book.keys():
        return None
    return Proved(start, trap, goal, book, luck[key_of(start)])

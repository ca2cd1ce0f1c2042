"""Whether a game's moves fit its hidden cards better than other cards that could have been there.

This searches, so only the worker imports it.
"""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from games.cards.computer.grade import grade
from games.cards.computer.prove import blind_win
from games.cards.computer.sight import count_unseen, first_sight, guess
from games.cards.engine import steps
from games.cards.engine.cards import Card
from games.cards.engine.history import History
from games.cards.engine.moves import Move
from games.cards.engine.position import Position
from games.cards.engine.visibility import HIDDEN, view
from games.cards.solver.solve import is_hopeless, solve
from games.cards.solver.verdict import Difficulty
from games.fairplay.odds import Comparison

GUESSES = 16  # For each game, unless one of these bounds on the cost is reached first:
MOST_SHUFFLES, MOST_GRADED = 5000, 160
BUDGET = 100_000  # Positions for each solve.

# A move as its card and what that goes on, so that it is the same whichever piles they are in.
Placement = tuple[Card, str]


class Opening(NamedTuple):
    """A game up to the move that brings half of its hidden cards into view."""

    moves: list[Move]  # That one too, and none that an undo took back.
    seen: Position  # The deal, with HIDDEN for each card that had never shown before that move.


def compare(start: Position, moves: Iterable[Move], seed: int) -> Comparison | None:
    """For a deal from `prove_fair`.

    None if the deal hides no card, the game stopped early, or the solver gives up.
    """
    if not (opening := opening_of(start, moves)) or not (line := _solver_line(start)):
        return None
    own = _placements(start, opening.moves)
    found = Comparison(len(own), _agreement(own, line), [])
    deals = like_deals(opening.seen, grade(start), seed)
    lines = islice(filter(None, map(_solver_line, deals)), GUESSES)
    while not found.is_miss and (other := next(lines, None)):
        found.guessed.append(_agreement(own, other))
    return found


def opening_of(start: Position, moves: Iterable[Move]) -> Opening | None:
    history, sight = History(start), first_sight(view(start))
    hidden = _hidden(sight.start)
    for move in moves:
        history.play(move)
        before, sight = sight, sight.after(view(history.position))
        if 2 * _hidden(sight.start) < hidden:
            return Opening([step.move for step in history.standing], before.start)
    return None


def like_deals(seen: Position, difficulty: Difficulty, seed: int) -> Iterator[Position]:
    """Guesses at the hidden cards that the site could have offered with this grade.

    Offered deals are luckier than plain shuffles, so plain guesses would flatter the true cards.
    """
    shuffles = (guess(seen, seed * MOST_SHUFFLES + number) for number in range(MOST_SHUFFLES))
    hopeful = (deal for deal in shuffles if not is_hopeless(deal))
    for deal in islice(hopeful, MOST_GRADED):
        if grade(deal) == difficulty and blind_win(deal):
            yield deal


def _hidden(seen: Position) -> int:
    """Klondike's stock is left out, since anyone may look through it."""
    return count_unseen(seen) - seen.rules.stock_returns * seen.stock.count(HIDDEN)


def _placements(position: Position, moves: Iterable[Move]) -> list[Placement]:
    placements = []
    for move in moves:
        if placement := position.rules.engine.placement(position, move):
            placements.append(placement)
        position = steps.play(position, move)
    return placements


def _solver_line(deal: Position) -> list[Placement]:
    return _placements(deal, solve(deal, max_nodes=BUDGET).moves)


def _agreement(own: list[Placement], line: list[Placement]) -> int:
    """How many of the player's moves the line opens with too, in the same order."""
    matcher = SequenceMatcher(None, own, line[: len(own)], autojunk=False)
    return sum(block.size for block in matcher.get_matching_blocks())

"""Running searches, each with more memory than the last, until one decides."""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import NamedTuple, TypeAlias

from games.cards.engine.position import Position
from games.cards.engine.rules import Goal, Stock
from games.cards.solver.beam import sweep
from games.cards.solver.memory import allocate, line_to
from games.cards.solver.search import FULL, PAUSED, WON, advance
from games.cards.solver.translate import board_for, packed
from games.cards.solver.weights import FREECELL_WEIGHTS, Weights, beams_for, weights_for

MOST_ROOM = 10_000_000
# Each attempt's room in positions, and what the weight of a move is divided by. Starting again
# keeps small searches small, and a search that is greedier often escapes where another stuck.
ATTEMPTS = ((3_000, 1), (100_000, 1), (300_000, 4), (MOST_ROOM, 2))
FREECELL_ROOMS = tuple(3_000 << doublings for doublings in range(12))
THOROUGH_ABOVE = 100_000  # A search with more room is thorough: see `search.advance`.
WIDEST_BEAM = 8192
STEPS_BETWEEN_POLLS = 1000


class Attempt(NamedTuple):
    outcome: int  # As `search.advance` gives it.
    nodes: int
    line: list[int]  # The board's moves to the win, if there is one.


Search: TypeAlias = Callable[[int, Callable[[], bool]], Attempt]  # Given room and `should_stop`.


def decide(position: Position, max_nodes: int | None, should_stop: Callable[[], bool]) -> Attempt:
    """The last attempt made, with the positions that all of them searched."""
    nodes = 0
    for room, search in _searches(position, bounded=max_nodes is not None):
        if max_nodes is not None and (room := min(room, max_nodes - nodes)) <= 0:
            break
        last = search(room, should_stop)
        nodes += last.nodes
        if last.outcome != FULL or should_stop():
            return last._replace(nodes=nodes)
    return Attempt(FULL, nodes, [])


def _searches(position: Position, bounded: bool) -> list[tuple[int, Search]]:
    """The searches to try in turn, each with its room.

    Beams come as soon as the position has not proved small: in Spider, where they win far more,
    and when there is no bound, since their lines are shorter. Otherwise they wait for the cheap
    searches, and need a row to be left, so that a seed keeps its deal, solution and rivals.
    """
    rules, weights = position.rules, weights_for(position.rules)
    if rules.cells:
        turns = zip(FREECELL_ROOMS, cycle(FREECELL_WEIGHTS), strict=False)
        return [(room, partial(attempt, position, each)) for room, each in turns]
    searches: list[tuple[int, Search]] = [
        (room, partial(attempt, position, weights._replace(move=weights.move // haste)))
        for room, haste in ATTEMPTS
    ]
    if rules.stock is Stock.ROW:
        beams = MOST_ROOM, partial(_widen, position)
        if rules.goal is Goal.RUNS or not bounded:
            searches.insert(1, beams)
        elif position.stock:
            searches.insert(-1, beams)
    return searches


def _widen(position: Position, room: int, should_stop: Callable[[], bool]) -> Attempt:
    """Ever wider beams. They leave a quarter of the room to a search that can prove a loss."""
    (width, weights), nodes, room = beams_for(position.rules), 0, room - room // 4
    for each in cycle(weights):
        last = sweep(position, each, width, room - nodes, should_stop)
        nodes, width = nodes + last.nodes, 2 * width
        if last.line:
            return Attempt(WON, nodes, last.line)
        if not last.narrow or width > WIDEST_BEAM or nodes >= room or should_stop():
            break
    return Attempt(FULL, nodes, [])


def attempt(
    position: Position, weights: Weights, room: int, should_stop: Callable[[], bool]
) -> Attempt:
    """Searches until the position is decided, `room` positions are seen, or it should stop."""
    rows = 0 if position.rules.draw else -(-len(position.stock) // len(position.tableau))
    board, memory, start = board_for(position, weights), allocate(room, rows), packed(position)
    memory.store[: len(start)] = start
    thorough = room > THOROUGH_ABOVE
    outcome = advance(board, memory, STEPS_BETWEEN_POLLS, thorough)
    while outcome == PAUSED and not should_stop():
        outcome = advance(board, memory, STEPS_BETWEEN_POLLS, thorough)
    [progress] = memory.progress
    return Attempt(outcome, int(progress["nodes"]), line_to(memory, int(progress["winner"])))

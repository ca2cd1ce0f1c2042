"""Running searches, each with more memory than the last, until one decides."""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import NamedTuple, TypeAlias

from games.cards.building.engine.position import Position
from games.cards.building.rules import Goal, Stock
from games.cards.building.solver.beam import sweep
from games.cards.building.solver.memory import allocate, line_to
from games.cards.building.solver.search import FULL, PAUSED, WON, advance
from games.cards.building.solver.translate import board_for, packed
from games.cards.building.solver.weights import FREECELL_WEIGHTS, Weights, beams_for, weights_for

MOST_ROOM = 10_000_000
# Each attempt's room in positions, and what the weight of a move is divided by. Starting again
# keeps small searches small, and a search that is greedier often escapes where another stuck.
ATTEMPTS = ((3_000, 1), (100_000, 1), (300_000, 4), (MOST_ROOM, 2))
FREECELL_ROOMS = tuple(3_000 << doublings for doublings in range(12))
THOROUGH_ABOVE = 100_000  # A search with more room is thorough: see `search.advance`.
BEAM_DOUBLINGS = range(3), range(3, 9)  # Of a game's first width: narrow beams, and wide ones.
STEPS_BETWEEN_POLLS = 1000


class Finding(NamedTuple):
    outcome: int  # As `search.advance` gives it.
    nodes: int
    line: list[int]  # The board's moves to the win, if there is one.


Search: TypeAlias = Callable[[int, Callable[[], bool]], Finding]  # Given room and `should_stop`.


def decide(position: Position, max_nodes: int | None, should_stop: Callable[[], bool]) -> Finding:
    """The last attempt made, with the positions that all of them searched."""
    nodes = 0
    for room, search in _searches(position):
        if max_nodes is not None and (room := min(room, max_nodes - nodes)) <= 0:
            break
        last = search(room, should_stop)
        nodes += last.nodes
        if last.outcome != FULL or should_stop():
            return last._replace(nodes=nodes)
    return Finding(FULL, nodes, [])


def _searches(position: Position) -> list[tuple[int, Search]]:
    """The searches to try in turn, each with its room.

    Where rows are dealt, narrow beams come as soon as the position has not proved small, since
    their wins are shorter. Most deals that they miss fall to a cheap search, so wide ones wait.
    """
    rules, weights = position.rules, weights_for(position.rules)
    if rules.cells:
        turns = zip(FREECELL_ROOMS, cycle(FREECELL_WEIGHTS), strict=False)
        return [(room, partial(attempt, position, each)) for room, each in turns]
    small, *cheap, last = (
        (room, partial(attempt, position, weights._replace(move=weights.move // haste)))
        for room, haste in ATTEMPTS
    )
    if rules.stock is not Stock.ROW or not (position.stock or rules.goal is Goal.RUNS):
        return [small, *cheap, last]
    narrow, wide = ((MOST_ROOM, partial(_widen, position, each)) for each in BEAM_DOUBLINGS)
    return [small, narrow, *cheap, wide, last]


def _widen(
    position: Position, doublings: range, room: int, should_stop: Callable[[], bool]
) -> Finding:
    """Ever wider beams. They leave a quarter of the room to a search that can prove a loss."""
    (width, weights), nodes, room = beams_for(position.rules), 0, room - room // 4
    for n in doublings:
        last = sweep(position, weights[n % len(weights)], width << n, room - nodes, should_stop)
        nodes += last.nodes
        if last.line:
            return Finding(WON, nodes, last.line)
        if not last.narrow or nodes >= room or should_stop():
            break
    return Finding(FULL, nodes, [])


def attempt(
    position: Position, weights: Weights, room: int, should_stop: Callable[[], bool]
) -> Finding:
    """Searches until the position is decided, `room` positions are seen, or it should stop."""
    rows = 0 if position.rules.draw else -(-len(position.stock) // len(position.tableau))
    board, memory, start = board_for(position, weights), allocate(room, rows), packed(position)
    memory.store[: len(start)] = start
    thorough = room > THOROUGH_ABOVE
    outcome = advance(board, memory, STEPS_BETWEEN_POLLS, thorough)
    while outcome == PAUSED and not should_stop():
        outcome = advance(board, memory, STEPS_BETWEEN_POLLS, thorough)
    [progress] = memory.progress
    return Finding(outcome, int(progress["nodes"]), line_to(memory, int(progress["winner"])))

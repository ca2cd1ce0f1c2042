"""The way of playing that serves every game: search the visible cards for the tidiest table.

A plan ends where a card turns up, since nothing is known beyond it. A row is dealt once no plan
makes the table tidier. With no row left, turning a card up comes before any tidying.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.computer.features import MOST_FEATURES, log_odds
from games.computer.tastes import taste_for
from games.engine.position import Position
from games.solver.board import (
    FACE,
    LEVELS,
    MOST_MOVES,
    ON_HIDDEN,
    PILES,
    UNKNOWN,
    Board,
    cost_of,
    is_won,
    key_of,
    mix,
    put,
    rows_left,
    top,
)
from games.solver.choices import list_moves
from games.solver.kernel import kernel, routine, wide
from games.solver.memory import PRIORITIES, Memory, allocate, clear, is_new, pop, push
from games.solver.moves import DEAL_ROW, NO_MOVE, decode, length, make, mark, rewind
from games.solver.packing import Bytes, pack, unpack
from games.solver.translate import CODE, board_for, packed
from games.solver.weights import Weights

START = 1  # The node of the position that is searched from.

# A plan's score is its cost, less one of these if it wins, or turns a card up with no row to come.
WINS, TURNS_UP = 1 << 40, 1 << 30
NO_GAIN = 1 << 30  # The score of a plan that does neither, and leaves the table no tidier.

# With no row to come, a search that finds no plan may go on for so many times its room.
LAST_EFFORT = 8


class Planner(NamedTuple):
    memory: Memory
    scores: NDArray[np.int64]  # Of each node. Lower is better.
    room: int
    misjudgment: int
    values: NDArray[np.int32]  # Klondike's learned weights, or none, to go by the board's cost.
    features: NDArray[np.int64]  # Room for `log_odds` to work in.


def new_planner(room: int, misjudgment: int = 0, values: Any = ()) -> Planner:
    memory = allocate(room * LAST_EFFORT, 0)
    scores, features = np.empty(len(memory.nodes), np.int64), np.empty(MOST_FEATURES, np.int64)
    return Planner(memory, scores, room, misjudgment, np.asarray(values, np.int32), features)


def blind_board(position: Position, taste: Weights | None = None) -> Board:
    """A board that holds a sight's position."""
    board = board_for(position, taste or taste_for(position.rules))
    _set_out(board, packed(position))
    return board


@kernel
def _set_out(board: Board, start: Bytes) -> None:
    unpack(board, start, 0)


def first_moves(position: Position) -> list[int]:
    """The board's moves that are worth trying."""
    board = blind_board(position)
    return list(board["moves"][: _list_moves(board)].tolist())


@kernel
def _list_moves(board: Board) -> int:
    return list_moves(board)


def cards_by_place(position: Position) -> Bytes:
    """What `turn_up` will find in each pile, by level."""
    cards = np.zeros((PILES, LEVELS), np.uint8)
    for number, pile in enumerate(position.tableau):
        cards[number, 1 : len(pile) + 1] = [CODE[card] for card in pile]
    return cards


@routine
def _score(board: Board, planner: Planner, cost: int, turns_up: bool, seed: int) -> int:
    if is_won(board):
        return cost - WINS
    if turns_up and len(planner.values):
        return -log_odds(board, planner.values, planner.features) - TURNS_UP
    if planner.misjudgment:
        cost += wide(mix(key_of(board) + np.uint64(seed)) % np.uint64(planner.misjudgment))
    return cost - TURNS_UP * (turns_up and not rows_left(board))


@kernel
def go_to(board: Board, memory: Memory, index: int) -> None:
    node = memory.nodes[index]
    unpack(board, memory.store, wide(node.origin))
    make(board, wide(node.move))


@routine
def _expand(board: Board, planner: Planner, index: int, to_beat: int, seed: int) -> None:
    """Queues and scores each new position that is one move away."""
    memory = planner.memory
    progress = memory.progress[0]
    end, count = pack(board, memory.store, progress.stored), list_moves(board)
    mark(board)
    for choice in range(count):
        move = board.moves[choice]
        if move == DEAL_ROW:
            continue
        make(board, move)
        if is_new(memory.seen, key_of(board)):
            source, depth = decode(move)[0], memory.nodes[index].depth + length(move)
            turns_up = source < board.piles and top(board, source) == UNKNOWN
            cost = max(cost_of(board) + board.weights.move * depth, 0)
            push(memory, 0, PRIORITIES if turns_up else cost >> 2, index, move, depth)
            score = _score(board, planner, cost, turns_up, seed)
            planner.scores[progress.nodes] = score if score < 0 or cost < to_beat else NO_GAIN
        rewind(board)
    progress.stored = end


@kernel
def plan(board: Board, planner: Planner, seed: int) -> int:
    """The node that the best plan from the board's position leads to: START if there is none."""
    memory, scores = planner.memory, planner.scores
    progress, queue = memory.progress[0], memory.queues[0]
    clear(memory)
    pack(board, memory.store, 0)
    push(memory, 0, 0, 0, NO_MOVE, 0)
    is_new(memory.seen, key_of(board))
    best, to_beat, is_last = START, cost_of(board), not rows_left(board)
    scores[START] = NO_GAIN
    while queue.waiting and scores[best] > -WINS // 2:
        room = planner.room * (LAST_EFFORT if is_last and best == START else 1)
        if progress.nodes >= room or progress.stored + MOST_MOVES > len(memory.store):
            break
        index, known = pop(memory), progress.nodes
        if queue.best == PRIORITIES - 1:
            break
        go_to(board, memory, index)
        _expand(board, planner, index, to_beat, seed)
        for child in range(known + 1, progress.nodes + 1):
            best = child if scores[child] < scores[best] else best
    go_to(board, memory, best)
    return best


@kernel
def turn_up(board: Board, cards: Bytes) -> None:
    """Puts the card that is truly there in place of an unknown one that has been uncovered."""
    for pile in range(board.piles):
        if top(board, pile) == UNKNOWN:
            level = wide(board.size[pile])
            board.size[pile] = level - 1
            put(board, pile, cards[pile, level] & FACE | board.cards[pile, level] & ON_HIDDEN)


@kernel
def play_out(board: Board, planner: Planner, cards: Bytes, seed: int) -> bool:
    """Whether planning wins from a blind board that holds the true stock."""
    while not is_won(board):
        turn_up(board, cards)
        if plan(board, planner, seed) == START:
            if not rows_left(board):
                return False
            make(board, DEAL_ROW)
    return True

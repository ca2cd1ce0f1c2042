"""The way of playing that serves every game: search the visible cards for the tidiest table.

A plan ends where a card turns up, since nothing is known beyond it. A row is dealt once no plan
makes the table tidier. With no row left, turning a card up comes before any tidying.

In Spider every plan leads to a card or a row while rows are left, and learned weights say which.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.cards.building.computer import features, spider_features
from games.cards.building.computer.tastes import taste_for
from games.cards.building.computer.values import values_for
from games.cards.building.engine.position import Position
from games.cards.building.rules import Goal, Rules
from games.cards.building.solver.board import (
    FACE,
    LEVELS,
    MOST_MOVES,
    ON_HIDDEN,
    PILES,
    STOCK,
    UNKNOWN,
    Board,
    cost_of,
    is_in_run,
    is_won,
    key_of,
    mix,
    put,
    rows_left,
    top,
)
from games.cards.building.solver.choices import can_deal_row, list_moves
from games.cards.building.solver.memory import (
    PRIORITIES,
    Memory,
    allocate,
    clear,
    is_new,
    pop,
    push,
)
from games.cards.building.solver.moves import (
    DEAL_ROW,
    NO_MOVE,
    decode,
    encode,
    length,
    make,
    mark,
    rewind,
)
from games.cards.building.solver.packing import Bytes, pack, unpack
from games.cards.building.solver.translate import CODE, board_for, packed
from games.cards.building.solver.weights import Weights
from games.cards.solver.kernel import kernel, routine, wide

START = 1  # The node of the position that is searched from.

# A plan's score is its cost, less one of these if it wins, or turns a card up with no row to come.
WINS, TURNS_UP = 1 << 40, 1 << 30
NO_GAIN = 1 << 30  # The score of a plan that does neither, and leaves the table no tidier.

# With no row to come, a search that finds no plan may go on for so many times its room.
LAST_EFFORT = 8

# Beside Spider's learned weights, what a unit of cost counts for, and a unit of misjudgment.
COST_UNIT, MISJUDGMENT_UNIT = features.ONE >> 11, features.ONE >> 7

MOST_FEATURES = max(features.MOST_FEATURES, spider_features.MOST_FEATURES)


class Planner(NamedTuple):
    memory: Memory
    scores: NDArray[np.int64]  # Of each node. Lower is better.
    room: int
    misjudgment: int
    values: NDArray[np.int32]  # Learned weights, or none, to go by the board's cost.
    features: NDArray[np.int64]  # Room for `log_odds` to work in.


def new_planner(room: int, misjudgment: int = 0, values: Any = ()) -> Planner:
    memory = allocate(room * LAST_EFFORT, 0)
    scores, listed = np.empty(len(memory.nodes), np.int64), np.empty(MOST_FEATURES, np.int64)
    return Planner(memory, scores, room, misjudgment, np.asarray(values, np.int32), listed)


def planner_for(rules: Rules, room: int, misjudgment: int = 0) -> Planner:
    """One that goes by cost alone, but in Spider, which cost alone hardly ever wins."""
    return new_planner(room, misjudgment, values_for(rules) if rules.goal is Goal.RUNS else ())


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
def _is_turning_up(board: Board) -> bool:
    unknown = False
    for pile in range(board.piles):
        unknown |= top(board, pile) == UNKNOWN
    return unknown


@routine
def _splits_idly(board: Board, move: int) -> bool:
    """Whether a move takes part of a run, and not to make a longer one."""
    source, target, count, _ = decode(move)
    level, height = board.size[source] - count + 1, wide(board.size[target])
    if not is_in_run(board, source, level):
        return False
    if top(board, target) != board.cards[source, level - 1] & FACE:
        return True
    while is_in_run(board, source, level - 1):
        if not is_in_run(board, target, height):
            return True
        level, height = level - 1, height - 1
    return not is_in_run(board, target, height)


@kernel
def _spider_odds(board: Board, rows: int, values: Any, listed: Any) -> int:
    """A kernel, so that its callers do not each compile a copy."""
    return spider_features.log_odds(board, rows, values, listed)


@routine
def _score(board: Board, planner: Planner, rows: int, cost: int, turns_up: bool, seed: int) -> int:
    if is_won(board):
        return cost - WINS
    error = 0
    if planner.misjudgment:
        error = wide(mix(key_of(board) + np.uint64(seed)) % np.uint64(planner.misjudgment))
    if board.runs_leave and (turns_up or rows):
        odds = _spider_odds(board, rows, planner.values, planner.features)
        return cost * COST_UNIT + error * MISJUDGMENT_UNIT - odds - TURNS_UP
    if turns_up and len(planner.values):
        return -features.log_odds(board, planner.values, planner.features) - TURNS_UP
    return cost + error - TURNS_UP * (turns_up and not rows)


@kernel
def go_to(board: Board, memory: Memory, index: int) -> None:
    node = memory.nodes[index]
    unpack(board, memory.store, wide(node.origin))
    make(board, wide(node.move))


@routine
def _expand(board: Board, planner: Planner, index: int, rows: int, to_beat: int, seed: int) -> None:
    """Queues and scores each new position that is one move away."""
    memory = planner.memory
    progress = memory.progress[0]
    end, count = pack(board, memory.store, progress.stored), list_moves(board)
    mark(board)
    for choice in range(count):
        move = board.moves[choice]
        if move == DEAL_ROW or (board.runs_leave and _splits_idly(board, move)):
            continue
        make(board, move)
        if is_new(memory.seen, key_of(board)):
            depth = memory.nodes[index].depth + length(move)
            turns_up = _is_turning_up(board)
            cost = max(cost_of(board) + board.weights.move * depth, 0)
            push(
                memory,
                0,
                PRIORITIES if turns_up and not board.runs_leave else cost >> 2,
                index,
                move,
                depth,
            )
            score = _score(board, planner, rows, cost, turns_up, seed)
            planner.scores[progress.nodes] = score if score < 0 or cost < to_beat else NO_GAIN
        rewind(board)
    progress.stored = end


@kernel
def plan(board: Board, planner: Planner, seed: int) -> int:
    """The node that the best plan from the board's position leads to: START if there is none."""
    memory, scores = planner.memory, planner.scores
    progress, queue = memory.progress[0], memory.queues[0]
    rows, stock_size = rows_left(board), board.stock_size
    if board.runs_leave:  # Without rows, tables that differ only in their order count as one.
        board.stock_size = board.size[STOCK]
    clear(memory)
    pack(board, memory.store, 0)
    push(memory, 0, 0, 0, NO_MOVE, 0)
    is_new(memory.seen, key_of(board))
    best, to_beat = START, cost_of(board)
    scores[START] = NO_GAIN
    if board.runs_leave and rows:
        odds = _spider_odds(board, rows, planner.values, planner.features)
        scores[START] = to_beat * COST_UNIT + planner.misjudgment * MISJUDGMENT_UNIT // 2
        scores[START] -= odds + TURNS_UP
    while queue.waiting and scores[best] > -WINS // 2:
        room = planner.room * (LAST_EFFORT if not rows and best == START else 1)
        if progress.nodes >= room or progress.stored + MOST_MOVES > len(memory.store):
            break
        index, known = pop(memory), progress.nodes
        if queue.best == PRIORITIES - 1:
            break
        go_to(board, memory, index)
        _expand(board, planner, index, rows, to_beat, seed)
        for child in range(known + 1, progress.nodes + 1):
            best = child if scores[child] < scores[best] else best
    index = best
    while board.runs_leave and index != START:
        go_to(board, memory, index)
        best = index if _is_turning_up(board) else best
        index = wide(memory.nodes[index].parent)
    go_to(board, memory, best)
    board.stock_size = stock_size
    return best


@kernel
def step_to_row(board: Board, planner: Planner) -> int:
    """Deals a row, or else fills a space that stops it, and gives the move.

    That is NO_MOVE if no row is left, or a card has to turn up first.
    """
    rows, space = rows_left(board), 0
    if not rows or _is_turning_up(board):
        return NO_MOVE
    for pile in range(board.piles):
        space = space if board.size[pile] else pile
    best, best_odds = DEAL_ROW, -WINS
    mark(board)
    for pile in range(0 if can_deal_row(board) else board.piles):
        for level in range(board.size[pile], 1, -1):
            move = encode(pile, space, board.size[pile] - level + 1)
            make(board, move)
            odds = _spider_odds(board, rows, planner.values, planner.features)
            odds -= cost_of(board) * COST_UNIT
            rewind(board)
            if odds > best_odds:
                best, best_odds = move, odds
            if not is_in_run(board, pile, level):
                break
    make(board, best)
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
        is_idle = plan(board, planner, seed) == START
        if is_idle and not rows_left(board):
            return False
        if is_idle or board.runs_leave:
            while step_to_row(board, planner) not in (NO_MOVE, DEAL_ROW):
                pass
    return True

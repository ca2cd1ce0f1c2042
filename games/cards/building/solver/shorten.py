"""Taking the detours out of a winning line.

Each move in turn is left out, and the later ones are replayed by what they meant: this card onto
that one, or up, from wherever it now lies. Moves that no longer apply fall away. If the game is
still won, and sooner, the new line stands.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.cards.building.engine.position import Position
from games.cards.building.solver.board import FOUNDATION, STOCK, Board, is_won, top
from games.cards.building.solver.choices import is_safe, list_moves
from games.cards.building.solver.moves import NO_MOVE, decode, length, lifted, make
from games.cards.building.solver.packing import MOST_BYTES, Bytes, pack, unpack
from games.cards.building.solver.translate import board_for, packed
from games.cards.building.solver.weights import Weights
from games.cards.solver.kernel import kernel, routine

Line: TypeAlias = NDArray[np.int64]

# After so many moves in a row that do not apply, a replay is given up.
MOST_MISSES = 6
TRIES_BETWEEN_POLLS = 64

# What a move of the line meant, and how many moves a player makes from it to the end.
_INTENT = np.dtype([("card", "i8"), ("host", "i8"), ("forced", "?"), ("to_go", "i8")])


def shorten(position: Position, line: list[int], should_stop: Callable[[], bool]) -> list[int]:
    """A winning line that is no longer than this one."""
    board, start = board_for(position, Weights()), packed(position)
    best, most = np.array(line, np.int64), sum(map(length, line))
    intents, trial = np.empty(most, _INTENT), np.empty(most, np.int64)
    befores = np.empty(most * MOST_BYTES, np.uint8)  # The position before each move.
    index = untouched = 0
    while untouched < len(best) and not should_stop():
        index %= len(best)
        end = min(index + TRIES_BETWEEN_POLLS, index + len(best) - untouched, len(best))
        dropped, count = _drop_one(board, start, best, index, end, intents, befores, trial)
        if count:
            best, index, untouched = trial[:count].copy(), dropped, 0
        else:
            index, untouched = end, untouched + end - index
    return list(best.tolist())


@routine
def _host(board: Board, target: int) -> int:
    """What a move puts its card on: a card, a space (0), any foundation (-1) or any cell (-2)."""
    return top(board, target) if target < board.piles else -1 if target >= STOCK else -2


@routine
def _closest(board: Board, count: int, move: int, intent: Any) -> int:
    """The move on offer that best does what this one meant, or NO_MOVE."""
    source, target, _, _ = decode(move)
    best, best_score = NO_MOVE, 1
    for choice in range(count):
        offer = board.moves[choice]
        if lifted(board, offer) == intent.card:
            its_source, its_target, _, _ = decode(offer)
            score = 4 * (_host(board, its_target) == intent.host) + 2 * (its_target == target)
            score += its_source == source
            if score > best_score:
                best, best_score = offer, score
    return best


@routine
def _replay_without(
    board: Board, line: Line, dropped: int, intents: NDArray[Any], trial: Line
) -> int:
    """From just before a move, writes a sooner win without it into `trial`.

    Gives where that win ends, or else 0.
    """
    size, step, misses, to_beat = dropped, dropped + 1, 0, intents[dropped].to_go
    while not is_won(board):
        move, count = NO_MOVE, list_moves(board)
        if count == 1 and decode(board.moves[0])[1] >= FOUNDATION:
            move = board.moves[0]
        while not move and step < len(line) and misses < MOST_MISSES:
            move = _closest(board, count, line[step], intents[step])
            misses = 0 if move else misses + (not intents[step].forced)
            step += 1
        to_beat -= length(move)
        if not move or to_beat <= 0:
            return 0
        make(board, move)
        trial[size] = move
        size += 1
    return size


@kernel
def _drop_one(
    board: Board,
    start: Bytes,
    line: Line,
    first: int,
    end: int,
    intents: NDArray[Any],
    befores: Bytes,
    trial: Line,
) -> tuple[int, int]:
    """The first move from `first` to `end` that can go, and the size of the new line in `trial`.

    The size is 0 if none can.
    """
    unpack(board, start, 0)
    to_go = 0
    for move in line:
        to_go += length(move)
    for step in range(len(line)):
        move, intent = line[step], intents[step]
        source, target, _, _ = decode(move)
        intent.card, intent.host, intent.to_go = lifted(board, move), _host(board, target), to_go
        intent.forced = source < STOCK and target >= FOUNDATION and is_safe(board, intent.card)
        if first <= step < end:
            pack(board, befores, step * MOST_BYTES)
        to_go -= length(move)
        make(board, move)
    for dropped in range(first, end):
        if not intents[dropped].forced:
            unpack(board, befores, dropped * MOST_BYTES)
            size = _replay_without(board, line, dropped, intents, trial)
            if size:
                for step in range(dropped):
                    trial[step] = line[step]
                return dropped, size
    return end, 0

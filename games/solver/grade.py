"""How hard a deal is for a person: how far a plain, fallible way of playing gets with it.

The model player looks one move ahead, knows no face-down card and never undoes. It likes cards
going up, cards turning up, spaces and tidy runs, and misjudges each move a little. It deals a row
once nothing looks like progress.
"""

import numpy as np
from numpy.typing import NDArray

from games.engine.position import Position
from games.solver.board import Board, cards_up, cost_of, is_won, key_of, mix, rows_left
from games.solver.choices import list_moves
from games.solver.kernel import kernel, routine, wide
from games.solver.memory import is_new, slot_of
from games.solver.moves import DEAL_ROW, NO_MOVE, make, mark, rewind
from games.solver.packing import Bytes, unpack
from games.solver.translate import board_for, packed
from games.solver.verdict import Difficulty
from games.solver.weights import Weights

GAMES, MOST_MOVES_A_GAME = 100, 300

# None of these weights depends on what a face-down card is.
TASTE = Weights(card=20, talon=40, hidden=30, pile=20, run=10, misfit=20)
MISJUDGMENT = 32

# For each game, the `ease` below which a proved deal is hard, and from which it is easy.
# They are the thirds that `python -m benchmarks.solver.grades` measures.
THIRDS = {
    "steve": (1850, 2440),
    "stewart": (1130, 1800),
    "stewart-buried": (670, 1430),
    "stewart-classic": (690, 1230),
    "martha": (1570, 2540),
    "carlton": (1750, 2240),
    "old-carlton": (1640, 2360),
    "eternal-triangle": (1590, 2340),
    "klondike": (2420, 3890),
    "klondike-3": (870, 1590),
}


def grade(position: Position) -> Difficulty:
    medium, easy = THIRDS[position.rules.id]
    cards = ease(position)
    if cards < medium:
        return Difficulty.HARD
    return Difficulty.MEDIUM if cards < easy else Difficulty.EASY


def ease(position: Position) -> int:
    """The model player's total score over its games of a deal. The same on every machine."""
    seen = np.empty(2 << MOST_MOVES_A_GAME.bit_length(), np.uint64)
    return _play_games(board_for(position, TASTE), packed(position), seen)


@routine
def _choose(board: Board, seen: NDArray[np.uint64], game: int) -> int:
    """The best-looking move to a position that this game has not been in, or NO_MOVE."""
    count = list_moves(board)
    best, best_cost = NO_MOVE, 1 << 30
    if rows_left(board) and board.moves[count - 1] == DEAL_ROW:
        count, best, best_cost = count - 1, DEAL_ROW, cost_of(board) + MISJUDGMENT // 2
    mark(board)
    for choice in range(count):
        make(board, board.moves[choice])
        key = key_of(board)
        cost = cost_of(board) + wide(mix(key + np.uint64(game)) % np.uint64(MISJUDGMENT))
        if cost < best_cost and not seen[slot_of(seen, key)]:
            best, best_cost = board.moves[choice], cost
        rewind(board)
    return best


@kernel
def _play_games(board: Board, start: Bytes, seen: NDArray[np.uint64]) -> int:
    total = 0
    for game in range(GAMES):
        for slot in range(len(seen)):
            seen[slot] = 0
        unpack(board, start, 0)
        score = cards_up(board)
        for _ in range(MOST_MOVES_A_GAME):
            is_new(seen, key_of(board))
            move = NO_MOVE if is_won(board) else _choose(board, seen, game)
            if not move:
                break
            make(board, move)
            score = max(score, cards_up(board))
        total += score
    return total

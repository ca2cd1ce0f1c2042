"""Spider's chance of a win, as a sum of learned weights: one for each feature of the position.

The position is one where a plan ends: a card is about to turn up, or else a row to be dealt.
A *run* here is in one suit, and a *ladder* is one or more runs that descend without a break.
"""

import numpy as np
from numpy.typing import NDArray

from games.cards.building.solver.board import (
    CLUBS,
    FACE,
    ON_HIDDEN,
    UNKNOWN,
    Board,
    cards_up,
    count_bits,
    top,
)
from games.cards.solver.kernel import routine, wide

# What comes next.
TURN, ROW, TURN_AFTER_ROWS, OUTLOOKS = range(4)
# What a run lies on.
TABLE, FACE_DOWN, HOST, LOWER, HIGHER, GROUNDS = range(6)
MOST_ROWS = MOST_DOWN = 5
PHASES = 2 * (MOST_ROWS + 1)  # The rows left, and whether one comes next.

# Where each kind of feature begins among the weights.
_BASE = 0
_LENGTH = _BASE + OUTLOOKS * GROUNDS * 14
_PILE = _LENGTH + OUTLOOKS * 14 * 4
_KING = _PILE + OUTLOOKS * 6 * 6 * 5
_TOP = _KING + PHASES * 6 * 3
_LADDER = _TOP + OUTLOOKS * 16 * 2
_SUIT = _LADDER + OUTLOOKS * GROUNDS * 3 * 2 * 3
_HOSTS = _SUIT + OUTLOOKS * 14 * 2
_SPACES = _HOSTS + OUTLOOKS * 11 * 3
_DOWN = _SPACES + PHASES * 4 * 5
_GONE = _DOWN + PHASES * 16
_BREAKS = _GONE + PHASES * 9
_RUNS = _BREAKS + PHASES * 16
_GLUT = _RUNS + PHASES * 20
_TURNS = _GLUT + OUTLOOKS * 13 * 9
FEATURES = _TURNS + PHASES * 3 * 6

MOST_FEATURES = 288  # Two for each card at most, four for each pile, and 27 for the table.


@routine
def _ground(board: Board, pile: int, level: int) -> int:
    card, under = board.cards[pile, level], board.cards[pile, level - 1] & FACE
    if card >= ON_HIDDEN or level == 1:
        return FACE_DOWN if level > 1 else TABLE
    step = wide(under >> 2) - wide(card >> 2)
    return HOST if step == 1 else HIGHER if step > 1 else LOWER


@routine
def list_features(board: Board, rows: int, features: NDArray[np.int64]) -> int:
    """Fills `features`, and says how many there are."""
    tops = spaces = turns_up = 0  # A bit for the rank of each playable card.
    for pile in range(board.piles):
        tops |= 1 << (top(board, pile) >> 2)
        spaces += board.size[pile] == 0
        turns_up += top(board, pile) == UNKNOWN
    outlook = TURN_AFTER_ROWS if not rows else TURN if turns_up else ROW
    phase, few_spaces = 2 * min(rows, MOST_ROWS) + (outlook == ROW), min(spaces, 2)

    count = all_down = all_breaks = all_runs = open_piles = 0
    shown = in_reach = 0  # A bit for each card that is face up, and each in a pile's last ladder.
    ranks = 0  # Four bits for each rank: how many of it are face up.
    for pile in range(board.piles):
        height = level = wide(board.size[pile])
        breaks = joins = kings = down = length = 0
        while level and not down:
            card = board.cards[pile, level] & FACE
            if card == UNKNOWN:
                down = level
                break
            rank, ground = card >> 2, _ground(board, pile, level)
            shown |= 1 << card
            in_reach |= (breaks == 0) << card
            ranks += 1 << 4 * rank
            length += 1
            if ground != HOST or board.cards[pile, level - 1] & FACE != card + 4:
                shape = 2 * (rank == 13) + (level + length > height)
                features[count] = _BASE + (outlook * GROUNDS + ground) * 14 + rank
                features[count + 1] = _LENGTH + (outlook * 14 + length) * 4 + shape
                count, all_runs, length = count + 2, all_runs + 1, 0
                if ground != HOST and not breaks:
                    ladder = ((outlook * GROUNDS + ground) * 3 + min(joins, 2)) * 3 + few_spaces
                    features[count] = _LADDER + ladder * 2 + (tops >> rank + 1 & 1)
                    count += 1
                joins += ground == HOST
                breaks += ground > HOST
                kings = max(kings, (rank == 13) * (1 if ground == TABLE else 2))
            level -= 1
            down = level if ground == FACE_DOWN else 0
        all_down, all_breaks = all_down + down, all_breaks + breaks
        open_piles += height > 0 and not (down or breaks or kings)
        if height:
            down, rank = min(down, MOST_DOWN), top(board, pile) >> 2
            features[count] = (
                _PILE + ((outlook * 6 + down) * 6 + min(breaks, 5)) * 5 + min(joins, 4)
            )
            features[count + 1] = _KING + (phase * 6 + down) * 3 + kings
            features[count + 2] = _TOP + (outlook * 16 + rank) * 2 + (spaces > 0)
            count += 3

    for suit in range(4):
        cards = CLUBS << suit
        features[count] = _SUIT + (outlook * 14 + count_bits(shown & cards)) * 2
        features[count + 1] = _SUIT + (outlook * 14 + count_bits(in_reach & cards)) * 2 + 1
        count += 2
    for rank in range(1, 13):
        glut = (ranks >> 4 * rank & 15) - (ranks >> 4 * rank + 4 & 15)  # Cards with no host.
        features[count] = _GLUT + (outlook * 13 + rank) * 9 + min(max(glut, -4), 4) + 4
        count += 1
    hosts = count_bits(tops & 0b11_1111_1111_1100)
    features[count] = _HOSTS + (outlook * 11 + hosts) * 3 + few_spaces
    features[count + 1] = _SPACES + (phase * 4 + min(spaces, 3)) * 5 + min(open_piles, 4)
    features[count + 2] = _DOWN + phase * 16 + min((all_down + 2) // 3, 15)
    features[count + 3] = _GONE + phase * 9 + cards_up(board) // 13
    features[count + 4] = _BREAKS + phase * 16 + min(all_breaks // 2, 15)
    features[count + 5] = _RUNS + phase * 20 + min(all_runs // 3, 19)
    features[count + 6] = _TURNS + (phase * 3 + few_spaces) * 6 + min(turns_up, 5)
    return count + 7


@routine
def log_odds(
    board: Board, rows: int, values: NDArray[np.int32], features: NDArray[np.int64]
) -> int:
    """Of a win, in parts of `features.ONE`."""
    total = 0
    for index in range(list_features(board, rows, features)):
        total += values[features[index]]
    return total

"""Klondike's chance of a win, as a sum of learned weights: one for each feature of the position.

A feature is a small pattern, such as "a 7 that lies on hidden cards, with one 8 of the other colour
bare and one in the talon". `benchmarks.computer.train` learns the weights by playing.
"""

import numpy as np
from numpy.typing import NDArray

from games.solver.board import FACE, FOUNDATION, ON_HIDDEN, UNKNOWN, Board, count_bits, top
from games.solver.choices import talon_deals
from games.solver.kernel import routine, wide

# Where a card is. In the tableau, one more if another card covers it.
UP, UNSEEN, IN_REACH, OUT_OF_REACH, IN_RUN, ON_CARDS, ON_TABLE, PLACES = 0, 1, 2, 3, 4, 6, 8, 10
PAIRS = PLACES * (PLACES + 1) // 2

# Where each kind of feature begins among the weights.
_SUIT = 0
_GAP = _SUIT + 14 * PLACES * PLACES
_HOSTS = _GAP + 14 * PLACES * 4
_RANK = _HOSTS + PAIRS * (PAIRS + 4)
_PILE = _RANK + 14 * PAIRS
_TALON = _PILE + 8 * 16 * 4
_STAGE = _TALON + 3 * 9 * 8 * 2
FEATURES = _STAGE + 26 * 26

ONE = 1 << 16  # A weight of this much multiplies the odds by e.

# `features` lists so many at most. After them it is room for each card's place.
_MOST_LISTED = 192
MOST_FEATURES = _MOST_LISTED + 64


@routine
def _pair(places: NDArray[np.int64], card: int) -> int:
    """Where a card and its twin are, in either order."""
    one, other = places[card], places[card ^ 3]
    return int(max(one, other) * (max(one, other) + 1) // 2 + min(one, other))


@routine
def _find_cards(board: Board, places: NDArray[np.int64]) -> None:
    for card in range(56):
        places[card] = UP if card >> 2 <= board.size[FOUNDATION + (card & 3)] else UNSEEN
    for index in range(board.stock_size):
        if board.talon >> index & 1:
            places[board.stock[index]] = OUT_OF_REACH if talon_deals(board, index) < 0 else IN_REACH
    for pile in range(board.piles):
        height = wide(board.size[pile])
        for level in range(1, height + 1):
            card = board.cards[pile, level]
            place = ON_CARDS if card >= ON_HIDDEN else IN_RUN
            if level == 1 and card >> 2 != 13:
                place = ON_TABLE
            places[card & FACE] = place + (level < height)


@routine
def list_features(board: Board, features: NDArray[np.int64]) -> int:
    """Fills `features`, and says how many there are."""
    places = features[_MOST_LISTED:]
    _find_cards(board, places)
    count = hidden = spaces = talon = 0
    for pile in range(board.piles):
        down = 0
        while down + 1 < board.size[pile] and board.cards[pile, down + 2] >= ON_HIDDEN:
            down += 1
        head = board.cards[pile, down + 1] & FACE if board.size[pile] else 0
        run = min(board.size[pile] - down, 3)
        features[count] = _PILE + (min(down, 7) * 16 + (head >> 2)) * 4 + run
        hidden += down + (top(board, pile) == UNKNOWN)
        spaces += board.size[pile] == 0
        count += 1
    left = count_bits(board.talon)
    for index in range(board.stock_size):
        if board.talon >> index & 1 and talon < 24:
            card = board.stock[index]
            gap = min((card >> 2) - board.size[FOUNDATION + (card & 3)], 7) if card < 52 else 0
            hosts = card < 52 and _is_bare(places[card + 4 ^ 1], places[card + 4 ^ 2])
            features[count] = _TALON + ((talon % 3 * 9 + talon // 3) * 8 + gap) * 2 + hosts
            count, talon = count + 1, talon + 1
    features[count] = _STAGE + min(hidden, 25) * 26 + min(left, 25)
    count += 1
    for card in range(4, 56):
        rank, place = card >> 2, places[card]
        if place != UP:
            gap = min(rank - board.size[FOUNDATION + (card & 3)], 4) - 1
            features[count] = _SUIT + (rank * PLACES + place) * PLACES + places[card - 4]
            features[count + 1] = _GAP + (rank * PLACES + place) * 4 + gap
            count += 2
        if card & 2 == 0:
            hosts = _pair(places, card + 4 ^ 1) if rank < 13 else PAIRS + min(spaces, 3)
            features[count] = _HOSTS + _pair(places, card) * (PAIRS + 4) + hosts
            features[count + 1] = _RANK + rank * PAIRS + _pair(places, card)
            count += 2
    return count


@routine
def _is_bare(one: int, other: int) -> bool:
    return (one >= IN_RUN and one & 1 == 0) or (other >= IN_RUN and other & 1 == 0)


@routine
def log_odds(board: Board, values: NDArray[np.int32], features: NDArray[np.int64]) -> int:
    """Of a win, in parts of ONE, for a position in which a card is about to turn up."""
    total = 0
    for index in range(list_features(board, features)):
        total += values[features[index]]
    return total

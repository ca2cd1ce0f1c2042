"""Klondike's chance of a win, as a sum of learned weights: one for each feature of the position.

A feature is a small pattern, such as "a 7 that lies on hidden cards, with one 8 of the other colour
bare and one in the talon". `benchmarks.computer.train` learns the weights by playing.
"""

import numpy as np
from numpy.typing import NDArray

from games.cards.building.solver.board import FACE, FOUNDATION, ON_HIDDEN, UNKNOWN, Board
from games.cards.building.solver.choices import talon_deals
from games.cards.solver.kernel import routine, wide

# Where a card is. In the tableau, one more if another card covers it.
UP, UNSEEN, IN_REACH, OUT_OF_REACH, IN_RUN, ON_CARDS, ON_TABLE, PLACES = 0, 1, 2, 3, 4, 6, 8, 10
PAIRS = PLACES * (PLACES + 1) // 2
MOST_IN_TALON = 24

# Where each kind of feature begins among the weights.
_SUIT = 0
_GAP = _SUIT + 14 * PLACES * PLACES
_HOSTS = _GAP + 14 * PLACES * 4
_RANK = _HOSTS + PAIRS * (PAIRS + 4)
_PILE = _RANK + 14 * PAIRS
_TALON = _PILE + 8 * 16 * 4
_STAGE = _TALON + MOST_IN_TALON * 8 * 2
_HEAD = _STAGE + 26 * 26
_HEAD_GAP = _HEAD + 8 * (PAIRS + 4)
FEATURES = _HEAD_GAP + 8 * PLACES * 4

ONE = 1 << 16  # A weight of this much multiplies the odds by e.

# `features` lists so many at most. After them it is room for each card's place.
_MOST_LISTED = 208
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
def _hosts(places: NDArray[np.int64], card: int, spaces: int) -> int:
    """Where the two cards that take this one are; for a king, how many spaces there are."""
    return _pair(places, card + 4 ^ 1) if card >> 2 < 13 else PAIRS + min(spaces, 3)


@routine
def _gap(board: Board, card: int, most: int) -> int:
    """How many cards must go up before this one can."""
    return int(min((card >> 2) - board.size[FOUNDATION + (card & 3)] - 1, most))


@routine
def _is_bare(place: int) -> bool:
    return place >= IN_RUN and place & 1 == 0


@routine
def list_features(board: Board, features: NDArray[np.int64]) -> int:
    """Fills `features`, and says how many there are."""
    places = features[_MOST_LISTED:]
    _find_cards(board, places)
    count = hidden = spaces = talon = 0
    for pile in range(board.piles):
        spaces += board.size[pile] == 0
    for pile in range(board.piles):
        height, down = wide(board.size[pile]), 0
        while down + 1 < height and board.cards[pile, down + 2] >= ON_HIDDEN:
            down += 1
        head = board.cards[pile, down + 1] & FACE if height else 0
        hidden += down + (head == UNKNOWN)
        run, down = min(height - down, 3), min(down, 7)
        features[count] = _PILE + (down * 16 + (head >> 2)) * 4 + run
        count += 1
        if 0 < head < UNKNOWN:
            features[count] = _HEAD + down * (PAIRS + 4) + _hosts(places, head, spaces)
            features[count + 1] = (
                _HEAD_GAP + (down * PLACES + places[head - 4]) * 4 + _gap(board, head, 3)
            )
            count += 2
    for index in range(min(board.stock_size, MOST_IN_TALON)):
        if board.talon >> index & 1:
            card = board.stock[index] & FACE
            fits = _is_bare(places[card + 4 ^ 1]) or _is_bare(places[card + 4 ^ 2])
            fits = fits if card >> 2 < 13 else spaces > 0
            features[count] = _TALON + (talon * 8 + _gap(board, card, 7)) * 2 + fits
            count, talon = count + 1, talon + 1
    features[count] = _STAGE + min(hidden, 25) * 26 + talon
    count += 1
    for card in range(4, 56):
        rank, place = card >> 2, places[card]
        if place != UP:
            features[count] = _SUIT + (rank * PLACES + place) * PLACES + places[card - 4]
            features[count + 1] = _GAP + (rank * PLACES + place) * 4 + _gap(board, card, 3)
            count += 2
        if card & 2 == 0:
            twins = _pair(places, card)
            features[count] = _HOSTS + twins * (PAIRS + 4) + _hosts(places, card, spaces)
            features[count + 1] = _RANK + rank * PAIRS + twins
            count += 2
    return count


@routine
def log_odds(board: Board, values: NDArray[np.int32], features: NDArray[np.int64]) -> int:
    """Of a win, in parts of ONE, for a position in which a card is about to turn up."""
    total = 0
    for index in range(list_features(board, features)):
        total += values[features[index]]
    return total

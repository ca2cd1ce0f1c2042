"""The position that a search works on: one record, changed in place.

A card is `4 * rank + suit`. Piles count their cards from 1, above a 0 that stands for the table.
Each level of a pile holds the key and the cost of the pile up to there, so putting a card down
computes one level, and lifting cards only lowers the height. A cell is held as one more pile.
"""

from typing import Any, TypeAlias

import numpy as np

from games.cards.building.solver.weights import Weights
from games.cards.solver.kernel import routine, wide

Board: TypeAlias = Any  # A record of type BOARD.

PILES, LEVELS, CARDS = 12, 105, 128

# A face-down card is marked on the card that covers it, so it turns up when that one leaves.
FACE, ON_HIDDEN = 63, 64
UNKNOWN = 60  # A card that a blind player has not seen. It fits nowhere, and takes no other.

# Sets of cards, with a bit for each card.
CLUBS = 0x11_1111_1111_1110
ACES, KINGS, DECK = 15 << 4, 15 << 52, 15 * CLUBS

# Bits of `fit`: the card may be put there; the two move together.
BUILDS, GROUPS = 1, 2

# Places: the piles from 0, the cells, the stock, the foundations' slots, then each card of the
# talon (the waste and the stock of a game that has both, in the order in which they are turned).
STOCK, FOUNDATION, TALON = 15, 16, 24

MOST_MOVES = 512  # On offer at once. Five long runs and five spaces come to about 320.

BOARD = np.dtype(
    [
        # The game.
        ("piles", "i8"),
        ("cells", "i8"),
        ("slots", "i8"),
        ("draw", "i8"),  # 0 without a waste.
        ("take_back", "?"),
        ("space_takes_runs", "?"),
        ("runs_leave", "?"),  # Whole runs go to the foundations, and single cards do not.
        ("spaces_stop_rows", "?"),
        ("twins", "?"),  # Whether the twin rule in `choices` holds.
        ("fit", "u1", (CARDS // 2, CARDS)),  # By the card underneath, then the card on it.
        ("takes", "i8", CARDS // 2),  # A bit for each card that builds on this one.
        ("lead", "i8", 4),  # See `choices.is_safe`.
        ("weights", [(name, "i8") for name in Weights._fields]),
        # The deal.
        ("stock", "u1", LEVELS),
        ("stock_size", "i8"),
        # The position. The size of STOCK is how many of its cards are dealt, or in the waste.
        ("size", "u1", TALON),
        ("talon", "i8"),  # A bit for each card of `stock` that is still in the talon.
        ("cards", "u1", (PILES, LEVELS)),
        ("keys", "u8", (PILES, LEVELS)),
        ("costs", "i4", (PILES, LEVELS)),
        ("contents", "i8", (PILES, LEVELS)),  # A bit for each card up to this level.
        ("urgency", "i4", (PILES, LEVELS)),  # How soon the cards up to this level are wanted.
        # What `rewind` returns to.
        ("marked_size", "u1", TALON),
        ("marked_talon", "i8"),
        # The moves on offer.
        ("moves", "i8", MOST_MOVES),
        ("move_count", "i8"),
        ("longest", "i8"),  # The most cards that there is room to move onto a card.
    ],
    align=True,
)

_ONE_SUIT = 0x0111_1111_1111_1111


@routine
def mix(number: Any) -> Any:
    """Scatters the bits of an unsigned number."""
    number = (number ^ (number >> np.uint64(31))) * np.uint64(0x9E37_79B9_7F4A_7C15)
    number = (number ^ (number >> np.uint64(29))) * np.uint64(0xBF58_476D_1CE4_E5B9)
    return number ^ (number >> np.uint64(32))


@routine
def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@routine
def put(board: Board, pile: int, card: int) -> None:
    under = wide(board.size[pile])
    level, face, weights = under + 1, card & FACE, board.weights
    fit = board.fit[board.cards[pile, under] & FACE, card]
    contents, urgency = board.contents[pile, under], board.urgency[pile, under]
    rank = face >> 2
    lower = contents & ((1 << 4 * rank) - 1)

    cost = weights.card + weights.low_card * (13 - rank)
    cost += weights.hidden * (card >= ON_HIDDEN)
    if under == 0:
        cost += (
            weights.pile + weights.low_base * (13 - rank) if pile < board.piles else weights.cell
        )
    cost += weights.over_lower * (lower != 0)
    cost += weights.over_own_suit * (lower & (_ONE_SUIT << (face & 3)) != 0)
    cost += (fit & GROUPS == 0) * (
        weights.run + weights.run_over_lower * (lower != 0) + (weights.burial * urgency >> 4)
    )
    cost += (fit == 0 and under > 0) * weights.misfit

    key = board.keys[pile, under]  # The twin rule keeps cards in runs out of it.
    board.keys[pile, level] = key if board.twins and fit & GROUPS else mix(key + np.uint64(card))
    board.costs[pile, level] = board.costs[pile, under] + cost
    board.contents[pile, level] = contents | 1 << face
    board.urgency[pile, level] = urgency + 13 - rank
    board.cards[pile, level] = card
    board.size[pile] = level


@routine
def top(board: Board, pile: int) -> int:
    """The playable card of a pile, or 0 for a space."""
    return int(board.cards[pile, board.size[pile]] & FACE)


@routine
def is_in_run(board: Board, pile: int, level: int) -> bool:
    """Whether the card at this level moves together with the one under it."""
    return bool(board.fit[board.cards[pile, level - 1] & FACE, board.cards[pile, level]] & GROUPS)


@routine
def rows_left(board: Board) -> int:
    left = 0 if board.draw else board.stock_size - board.size[STOCK]
    return int((left + board.piles - 1) // board.piles) if left else 0


@routine
def cards_up(board: Board) -> int:
    up = 0
    for slot in range(board.slots):
        up += board.size[FOUNDATION + slot]
    return up


@routine
def is_won(board: Board) -> bool:
    return bool(cards_up(board) == 13 * board.slots)


@routine
def cost_of(board: Board) -> int:
    """How far from a win the position looks."""
    cost = board.weights.talon * count_bits(board.talon)
    for pile in range(board.piles + board.cells):
        cost += board.costs[pile, board.size[pile]]
    return int(cost)


@routine
def key_of(board: Board) -> Any:
    """A 64-bit hash, shared by positions that differ only in ways that cannot matter.

    The order of the piles matters only while rows remain to be dealt on them, and that of the
    cells never does. The foundations hold whatever is nowhere else, so they count only where the
    twin rule leaves cards out. The size of the waste matters only if a pass from the start would
    not stop there.
    """
    dealt = wide(board.size[STOCK])
    in_order = not board.draw and dealt < board.stock_size
    key = np.uint64(0)
    for pile in range(board.piles + board.cells):
        key += board.keys[pile, board.size[pile]] * np.uint64(1 + 2 * pile * in_order)
    rest = dealt
    if board.draw and (dealt % board.draw == 0 or dealt == count_bits(board.talon)):
        rest = 0
    if board.twins:
        for slot in range(4):
            rest = rest << 4 | board.size[FOUNDATION + slot]
    return key + mix(mix(np.uint64(~board.talon)) + np.uint64(rest))

"""Discarding deadlocked shuffles in bulk, for the games in which nearly all are.

A shuffle costs a few microseconds here, far less than building its position in the engine.
"""

from collections.abc import Sequence
from functools import cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from games.cards.building.engine.shuffle import lay_out, pack
from games.cards.building.rules import Rules, Space, Stock
from games.cards.building.solver.board import ON_HIDDEN, Board
from games.cards.building.solver.deadlock import is_deadlocked
from games.cards.building.solver.packing import Bytes, unpack
from games.cards.building.solver.translate import CODE, board_for, packed
from games.cards.building.solver.weights import Weights
from games.cards.engine.shuffle import KEY_BYTES, sort_keys
from games.cards.solver.kernel import kernel


def without_deadlocks(rules: Rules, seeds: Sequence[str]) -> Sequence[str]:
    """The seeds in order, less some whose shuffles are proved lost."""
    if rules.stock is not Stock.NONE or rules.space is not Space.NOTHING:
        return seeds
    board, codes, blank, places = _layout(rules)
    keys = np.frombuffer(
        b"".join([sort_keys(rules, seed, len(codes)) for seed in seeds]), f">u{KEY_BYTES}"
    )
    order = keys.reshape(len(seeds), len(codes)).astype(np.uint64).argsort(kind="stable")
    starts = np.tile(blank, (len(seeds), 1))
    starts[:, places] = codes[order] | blank[places] & ON_HIDDEN
    lost = np.empty(len(seeds), np.bool_)
    _mark_deadlocks(board.copy(), starts, lost)
    return list(compress(seeds, (~lost).tolist()))


@cache
def _layout(rules: Rules) -> tuple[Board, Bytes, Bytes, list[int]]:
    """A board, each card's code, an unshuffled deal as bytes, and each card's offset in those."""
    unshuffled = lay_out(rules, pack(rules))
    blank = packed(unshuffled)
    places: list[int] = []
    at = len(blank) - sum(rules.piles) - len(rules.piles)
    for height in rules.piles:
        places += range(at + 1, at + 1 + height)
        at += 1 + height
    codes = np.array([CODE[card] for card in pack(rules)], np.uint8)
    return board_for(unshuffled, Weights()), codes, blank, places


@kernel
def _mark_deadlocks(board: Board, starts: Bytes, lost: NDArray[np.bool_]) -> None:
    for shuffle in range(len(starts)):
        unpack(board, starts[shuffle], 0)
        lost[shuffle] = is_deadlocked(board)

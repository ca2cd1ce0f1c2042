"""From the engine's rules and positions to a board, and from a board's moves back again."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import moves as engine
from games.engine.cards import DECK, FACE_UP, KING, RANK, SUITS, Card, is_face_up, is_red
from games.engine.position import Position
from games.engine.rules import Match, Rules, Space, Stock
from games.engine.visibility import HIDDEN
from games.solver.board import (
    BOARD,
    BUILDS,
    FOUNDATION,
    GROUPS,
    ON_HIDDEN,
    STOCK,
    TALON,
    UNKNOWN,
    Board,
)
from games.solver.moves import decode
from games.solver.packing import Bytes
from games.solver.weights import Weights

CODE = {side: 4 * RANK[card] + SUITS.index(card[1]) for side, card in FACE_UP.items()}
CODE[HIDDEN] = UNKNOWN

# How far a safe card may be ahead of its own suit, of the two of the other colour, and of the
# other of its colour. With C D H S as 0 to 3, those are the suits at an XOR of 0, 1, 2 and 3.
_LEAD = {
    Match.NEVER: (1, 13, 13, 13),
    Match.SAME_SUIT: (1, 13, 13, 13),
    Match.OTHER_COLOUR: (1, 2, 2, 3),
    Match.ANY_SUIT: (1, 2, 2, 2),
}


def _matches(match: Match, host: Card, card: Card) -> bool:
    return RANK[host] == RANK[card] + 1 and (
        match is Match.ANY_SUIT
        or (match is Match.SAME_SUIT and host[1] == card[1])
        or (match is Match.OTHER_COLOUR and is_red(host) != is_red(card))
    )


@lru_cache(maxsize=64)
def _empty_board(rules: Rules, weights: Weights) -> NDArray[np.uint8]:
    boards = np.zeros(1, BOARD)
    board = boards[0]
    board["piles"], board["slots"] = len(rules.piles), len(SUITS) * rules.decks
    board["draw"], board["take_back"] = rules.draw, rules.take_back
    board["space_takes_runs"] = rules.space is not Space.ONE_CARD
    board["twins"] = (
        rules.decks == 1
        and rules.build is rules.group is Match.OTHER_COLOUR
        and rules.space is Space.KING
        and rules.stock is not Stock.ROW
    )
    board["lead"], board["weights"] = _LEAD[rules.build], weights
    fit = board["fit"]
    for card in DECK:
        if rules.space is not Space.NOTHING and (rules.space != Space.KING or RANK[card] == KING):
            fit[0, CODE[card]] = BUILDS
        for host in DECK:
            if _matches(rules.build, host, card):
                fit[CODE[host], CODE[card]] = BUILDS | GROUPS * _matches(rules.group, host, card)
    board["takes"] = (fit[:, :ON_HIDDEN] & BUILDS) @ (1 << np.arange(ON_HIDDEN))
    return boards.view(np.uint8)


def board_for(position: Position, weights: Weights) -> Board:
    """A board that knows the position's game and stock, ready to unpack `packed(position)`."""
    board: Any = _empty_board(position.rules, weights).copy().view(BOARD)[0]
    stock = [CODE[card] for card in position.waste + position.stock]
    board["stock"][: len(stock)], board["stock_size"] = stock, len(stock)
    return board


def packed(position: Position) -> Bytes:
    """The position as `packing.pack` would write it."""
    data = [len(position.waste), *(RANK[top] if top else 0 for top in position.foundations)]
    if position.rules.draw:
        talon = len(position.waste + position.stock)
        data += ((1 << talon) - 1).to_bytes((talon + 7) // 8, "little")
    for pile in position.tableau:
        data += [len(pile), *(CODE[card] for card in pile[:1])]
        data += [CODE[card] | ON_HIDDEN * (not is_face_up(under)) for under, card in pairwise(pile)]
    return np.array(data, np.uint8)


def engine_moves(line: Iterable[int]) -> Iterator[engine.Move]:
    for move in line:
        source, target, count, foundation = decode(move)
        to = (engine.FOUNDATION, 0) if target >= FOUNDATION else (engine.TABLEAU, target)
        if source == STOCK:
            yield engine.DEAL
        elif source >= TALON:
            yield from [engine.DEAL] * count
            yield engine.Move(engine.WASTE, 0, *to)
        elif source >= FOUNDATION:
            yield engine.Move(engine.FOUNDATION, source - FOUNDATION, *to)
        else:
            yield engine.Move(engine.TABLEAU, source, *to, count)
        if foundation:
            yield engine.Move(engine.TABLEAU, source, engine.FOUNDATION)

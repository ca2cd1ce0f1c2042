"""From the engine's rules and positions to a board, and from a board's moves back again."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.cards.building.engine import moves as engine
from games.cards.building.engine.places import HOSTS
from games.cards.building.engine.position import Position
from games.cards.building.engine.safety import lead
from games.cards.building.rules import Goal, Match, Rules, Space, Stock
from games.cards.building.solver.board import (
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
from games.cards.building.solver.moves import decode
from games.cards.building.solver.packing import Bytes
from games.cards.building.solver.weights import Weights
from games.cards.engine.cards import DECK, FACE_UP, HIDDEN, KING, RANK, SUITS, is_face_up
from games.cards.engine.moves import DEAL, Move

CODE = {side: 4 * RANK[card] + SUITS.index(card[1]) for side, card in FACE_UP.items()}
CODE[HIDDEN] = UNKNOWN

_CELL_KEY = 1 << 32  # An empty cell's, so that a card in a cell is not a pile of one card.


@lru_cache(maxsize=64)
def _empty_board(rules: Rules, weights: Weights) -> NDArray[np.uint8]:
    boards = np.zeros(1, BOARD)
    board = boards[0]
    board["piles"], board["slots"] = len(rules.piles), len(SUITS) * rules.decks
    board["draw"], board["take_back"] = rules.draw, rules.take_back
    board["space_takes_runs"] = rules.space is not Space.ONE_CARD
    board["runs_leave"] = rules.goal is Goal.RUNS
    board["spaces_stop_rows"] = rules.spaces_stop_rows
    board["cells"] = rules.cells
    board["keys"][len(rules.piles) :, 0] = _CELL_KEY
    board["twins"] = (
        rules.decks == 1
        and not rules.cells
        and rules.build is rules.group is Match.OTHER_COLOUR
        and rules.space is Space.KING
        and rules.stock is not Stock.ROW
    )
    board["lead"] = [lead(rules, SUITS[0], suit) for suit in SUITS]
    board["weights"] = weights
    fit = board["fit"]
    for card in DECK:
        if rules.space is not Space.NOTHING and (rules.space != Space.KING or RANK[card] == KING):
            fit[0, CODE[card]] = BUILDS
        for host in HOSTS[rules.build][card]:
            fit[CODE[host], CODE[card]] = BUILDS | GROUPS * (host in HOSTS[rules.group][card])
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
    for card in position.cells:
        data += [1, CODE[card]] if card else [0]
    return np.array(data, np.uint8)


def engine_moves(rules: Rules, line: Iterable[int]) -> Iterator[Move]:
    for move in line:
        yield from _engine_moves(len(rules.piles), move)


@lru_cache(maxsize=1 << 14)
def _engine_moves(piles: int, move: int) -> tuple[Move, ...]:
    source, target, count, foundation = decode(move)
    if source == STOCK:
        return (DEAL,)
    kind = engine.FOUNDATION if target >= FOUNDATION else engine.CELL
    to = (engine.TABLEAU, target) if target < piles else (kind, 0)
    if source >= TALON:
        return *[DEAL] * count, Move(engine.WASTE, 0, *to)
    if source >= FOUNDATION:
        return (Move(engine.FOUNDATION, source - FOUNDATION, *to),)
    if source >= piles:
        return (Move(engine.CELL, source - piles, *to),)
    first = Move(engine.TABLEAU, source, *to, count)
    return (first, Move(engine.TABLEAU, source, engine.FOUNDATION)) if foundation else (first,)

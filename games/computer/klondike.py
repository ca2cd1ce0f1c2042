"""Klondike, once one pass has shown the stock: plans are judged by learned weights.

Looking ahead, each of the best few plans is tried with every card that could turn up.
"""

from functools import cache
from math import exp
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.computer.features import ONE
from games.computer.planning import (
    TURNS_UP,
    WINS,
    Planner,
    blind_board,
    go_to,
    new_planner,
    plan,
    turn_up,
)
from games.computer.sight import unseen
from games.engine.position import Position
from games.engine.rules import Rules
from games.solver.board import LEVELS, PILES, Board
from games.solver.memory import line_to
from games.solver.translate import CODE

CERTAIN = 1 << 20  # Chances are whole numbers, so that every machine makes the same choice.
ROOM = 300

# How many plans are looked into, for the move to make and further ahead. One that seems to be
# more than MARGIN behind the best is not.
WIDTH, LATER_WIDTH, MARGIN = 5, 2, CERTAIN // 20

_EVERYWHERE = {card: np.full((PILES, LEVELS), card, np.uint8) for card in CODE.values()}


def values_file(rules: Rules) -> Path:
    return Path(__file__).with_name(f"draw-{rules.draw}.npy")


@cache
def _values(rules: Rules) -> NDArray[np.int32]:
    return np.asarray(np.load(values_file(rules)), np.int32)


def best_plan(position: Position, turns: int) -> tuple[float, list[int]]:
    """The chance of a win, and the board's moves as far as the next card that turns up."""
    planner = new_planner(ROOM, values=_values(position.rules))
    cards = [CODE[card] for card in unseen(position)]
    chance, line = _look_ahead(blind_board(position), planner, cards, turns, WIDTH)
    return chance / CERTAIN, line


def _chance(score: int) -> int:
    if score < -WINS // 2:
        return CERTAIN
    return round(CERTAIN / (1 + exp((score + TURNS_UP) / ONE))) if score < 0 else 0


def _look_ahead(
    board: Board, planner: Planner, cards: list[int], turns: int, width: int
) -> tuple[int, list[int]]:
    memory, best = planner.memory, plan(board, planner, 0)
    chance = _chance(planner.scores.item(best))
    if turns < 2 or len(cards) < 2 or chance in (0, CERTAIN):
        return chance, line_to(memory, best)
    scores = planner.scores[1 : memory.progress["nodes"].item() + 1]
    plans = []
    for node in (1 + scores.argsort(kind="stable")[:width]).tolist():
        if _chance(planner.scores.item(node)) > max(chance - MARGIN, 0):
            go_to(board, memory, node)
            plans.append((board.copy(), line_to(memory, node)))
    return max(
        ((_mean_over_cards(after, planner, cards, turns - 1), line) for after, line in plans),
        key=lambda judged: judged[0],
    )


def _mean_over_cards(after: Board, planner: Planner, cards: list[int], turns: int) -> int:
    total = 0
    for card in cards:
        board = after.copy()
        turn_up(board, _EVERYWHERE[card])
        others = [other for other in cards if other != card]
        total += _look_ahead(board, planner, others, turns, LATER_WIDTH)[0]
    return total // len(cards)

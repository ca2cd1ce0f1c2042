"""Klondike, once one pass has shown the stock: plans are judged by learned weights.

Looking ahead, each of the best few plans is tried with every card that could turn up.
"""

from math import exp
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from games.cards.building.computer.features import ONE
from games.cards.building.computer.planning import (
    TURNS_UP,
    WINS,
    Planner,
    blind_board,
    go_to,
    new_planner,
    plan,
    turn_up,
)
from games.cards.building.computer.values import values_for
from games.cards.building.engine.position import Position
from games.cards.building.solver.board import LEVELS, PILES, Board
from games.cards.building.solver.memory import line_to
from games.cards.building.solver.translate import CODE
from games.cards.computer.sight import unseen

CERTAIN = 1 << 20  # Chances are whole numbers, so that every machine makes the same choice.
ROOM = 300

# How many plans are looked into one turn ahead, and how many further. One that seems to be more
# than the margin behind the best is not.
NEAR, FAR = (6, CERTAIN // 16), (2, CERTAIN // 40)

_EVERYWHERE = {card: np.full((PILES, LEVELS), card, np.uint8) for card in CODE.values()}


class _Plan(NamedTuple):
    chance: int
    line: list[int]
    after: Board  # With the card that it uncovers still unknown.


def best_plan(position: Position, turns: int) -> tuple[float, list[int]]:
    """The chance of a win, and the board's moves as far as the next card that turns up."""
    planner = new_planner(ROOM, values=values_for(position.rules))
    cards = [CODE[card] for card in unseen(position)]
    plans = _plans(blind_board(position), planner, *NEAR)
    for ahead, (width, margin) in zip(range(1, turns), (NEAR, FAR), strict=False):
        plans = _shortlist(plans, width, margin)
        if len(plans) > 1:
            plans = [
                each._replace(chance=_look_ahead(each, planner, cards, ahead)) for each in plans
            ]
    best = max(plans, key=attrgetter("chance"))
    return best.chance / CERTAIN, best.line


def _chance(score: int) -> int:
    if score < -WINS // 2:
        return CERTAIN
    return round(CERTAIN / (1 + exp((score + TURNS_UP) / ONE))) if score < 0 else 0


def _shortlist(plans: list[_Plan], width: int, margin: int) -> list[_Plan]:
    best, *others = sorted(plans, key=attrgetter("chance"), reverse=True)[:width]
    return [best, *(each for each in others if each.chance > max(best.chance - margin, 0))]


def _plans(board: Board, planner: Planner, width: int, margin: int) -> list[_Plan]:
    """The best by the learned weights alone. There is always one, even if it does nothing."""
    memory, plans = planner.memory, []
    plan(board, planner, 0)
    scores = planner.scores[1 : memory.progress["nodes"].item() + 1]
    for node in (1 + scores.argsort(kind="stable")[:width]).tolist():
        go_to(board, memory, node)
        plans.append(_Plan(_chance(scores.item(node - 1)), line_to(memory, node), board.copy()))
    return _shortlist(plans, width, margin)


def _look_ahead(first: _Plan, planner: Planner, cards: list[int], turns: int) -> int:
    """A plan's chance, as the mean over the cards that could turn up of the best plan after it."""
    if len(cards) < 2 or first.chance in (0, CERTAIN):
        return first.chance
    total = 0
    for card in cards:
        board, others = first.after.copy(), [other for other in cards if other != card]
        turn_up(board, _EVERYWHERE[card])
        if turns > 1:
            plans = _plans(board, planner, *FAR)
            total += max(_look_ahead(each, planner, others, turns - 1) for each in plans)
        else:
            total += _chance(planner.scores.item(plan(board, planner, 0)))
    return total // len(cards)

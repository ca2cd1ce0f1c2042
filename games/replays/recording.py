"""Moves as a viewer gets them: the first view, and then only the cards that each move turned up."""

from collections.abc import Iterable
from typing import TypedDict

from games.engine.history import History
from games.engine.moves import DEAL, Move
from games.engine.notation import Written
from games.engine.position import Position
from games.engine.steps import Step
from games.engine.visibility import view


class Recording(TypedDict):
    start: Written
    moves: list[str]
    turned_up: dict[int, list[str]]  # By `seq`, for the moves that showed a card.


def record(start: Position, moves: Iterable[Move]) -> Recording:
    history = History(start)
    recording = Recording(start=view(start), moves=[], turned_up={})
    for move in moves:
        history.play(move)
        recording["moves"].append(str(move))
        if history.turned_up_at(history.seq):
            shown = _turned_up(view(history.position), history.standing[-1])
            recording["turned_up"][history.seq] = shown
    return recording


def _turned_up(after: Written, step: Step) -> list[str]:
    if step.move != DEAL:
        return after["tableau"][step.move.source_pile][-1:]
    if after["waste"]:
        return after["waste"][-step.turned_up :]
    return [pile[-1] for pile in after["tableau"][: step.turned_up]]

"""Moves as a viewer gets them: the first view, and then only the cards that each move turned up."""

from collections.abc import Sequence

from pydantic import BaseModel

from games.engine.history import History
from games.engine.moves import DEAL, Move
from games.engine.notation import Written
from games.engine.position import Position
from games.engine.steps import Step
from games.engine.visibility import view


class View(BaseModel):
    variant: str
    tableau: list[list[str]]
    foundations: list[str | None]
    stock: list[str]
    waste: list[str]


class Recording(BaseModel):
    start: View
    moves: list[str]
    turned_up: dict[int, list[str]]  # By `seq`, for the moves that showed a card.


class Replay(Recording):
    name: str | None = None  # A solution has neither a player nor times.
    times_ms: list[int] | None = None


def record(start: Position, moves: Sequence[Move]) -> Recording:
    history, turned_up = History(start), {}
    for move in moves:
        history.play(move)
        if history.turned_up_at(history.seq):
            turned_up[history.seq] = _turned_up(view(history.position), history.standing[-1])
    return Recording(start=View(**view(start)), moves=list(map(str, moves)), turned_up=turned_up)


def _turned_up(after: Written, step: Step) -> list[str]:
    if step.move != DEAL:
        return after["tableau"][step.move.source_pile][-1:]
    if after["waste"]:
        return after["waste"][-step.turned_up :]
    return [pile[-1] for pile in after["tableau"][: step.turned_up]]

"""Moves as a viewer gets them: the first view, and then only the cards that each move turned up."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from games.cards.engine.history import History
from games.cards.engine.moves import Move
from games.cards.engine.position import Position
from games.cards.engine.visibility import cards_shown, view


class View(BaseModel):
    variant: str
    tableau: list[list[str]]
    foundations: list[str | None]
    stock: list[str]
    waste: list[str]
    cells: list[str | None] = Field([], exclude_if=lambda cells: not cells)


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
        before = history.position
        history.play(move)
        if history.turned_up_at(history.seq):
            turned_up[history.seq] = cards_shown(before, history.standing[-1])
    return Recording(start=View(**view(start)), moves=list(map(str, moves)), turned_up=turned_up)

"""Moves as a viewer gets them: the first view, and then only the cards that each move turned up."""

from collections.abc import Sequence

from pydantic import BaseModel

from games.cards.engine.family import Written
from games.cards.engine.history import History
from games.cards.engine.moves import Move
from games.cards.engine.position import Position
from games.cards.engine.visibility import cards_shown, view


class Recording(BaseModel):
    start: Written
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
    return Recording(start=view(start), moves=list(map(str, moves)), turned_up=turned_up)

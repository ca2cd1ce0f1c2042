"""A finished game over time: its score, and where the time went. Neither names a card or a move."""

from itertools import groupby, pairwise
from typing import NamedTuple

from games.cards.engine.goals import score_of
from games.cards.engine.history import History
from games.cards.engine.moves import standing_indexes
from games.deals.models import Log
from games.deals.services import position_of

PAUSE_MS = 5000  # A longer wait before a move is a pause.

Curve = list[tuple[int, int]]  # The time at which each score was first reached, from the start's.


class Span(NamedTuple):
    kind: str  # "pause", or "dead-end" for moves that were taken back, with their undos.
    start_ms: int
    ms: int


def curve_of(deal_id: str, log: Log) -> Curve:
    history = History(position_of(deal_id))
    curve = [(0, score_of(history.position))]
    for move, at_ms in log:
        history.play(move)
        if (score := score_of(history.position)) > curve[-1][1]:
            curve.append((at_ms, score))
    return curve


def time_lost(log: Log) -> list[Span]:
    kept = set(standing_indexes(move for move, _ in log))
    waits = [*pairwise([0, *(at_ms for _, at_ms in log)])]

    def kind_of(number: int) -> str:
        start, end = waits[number]
        return "dead-end" if number not in kept else "pause" * (end - start > PAUSE_MS)

    runs = ((kind, [waits[n] for n in run]) for kind, run in groupby(range(len(log)), kind_of))
    return [Span(kind, run[0][0], run[-1][1] - run[0][0]) for kind, run in runs if kind]

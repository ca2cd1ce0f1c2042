"""How fast a game may be played, and how fast a person can."""

from collections.abc import Iterable

from games.cards.engine.moves import Move
from games.cards.engine.rules import Rules

MAX_MOVES = 10_000
MOVES_A_SECOND = 30
BURST = 200

_GAP_MS = 1000 / MOVES_A_SECOND


class Throttle:
    """A token bucket that follows from the log's times, so every socket and process agrees."""

    __slots__ = ("_full_at",)

    def __init__(self) -> None:
        self._full_at = 0.0

    def wait_ms(self, at_ms: int) -> float:
        """How long a move must still wait: zero or less if it need not."""
        return self._full_at - (BURST - 1) * _GAP_MS - at_ms

    def count(self, at_ms: int) -> None:
        self._full_at = max(self._full_at, at_ms) + _GAP_MS


def is_superhuman(rules: Rules, moves: Iterable[Move], milliseconds: int) -> bool:
    by_hand = sum(not rules.engine.needs_no_thought(move) for move in moves)
    return milliseconds < 5000 + by_hand * 1000 / 3

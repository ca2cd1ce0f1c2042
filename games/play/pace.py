"""How fast a game may be played, and how fast a person can."""

from collections.abc import Iterable

from games.cards.engine.moves import FOUNDATION, Move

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


def is_superhuman(moves: Iterable[Move], milliseconds: int) -> bool:
    """Moves to a foundation are free, since the page sends those by itself."""
    by_hand = sum(move.target != FOUNDATION for move in moves)
    return milliseconds < 5000 + by_hand * 1000 / 3

"""The positions that led to where a game stands, and the search for the last winnable one.

Moves that were undone are no part of the trail. So every position before a winnable one is
winnable, every position after a lost one is lost, and the turning point is found by halving.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from games.cards.computer.sight import Sight, sight_of
from games.cards.engine.history import History
from games.cards.engine.moves import Move, standing_indexes
from games.cards.engine.position import Position
from games.cards.solver.verdict import Outcome


class Trail:
    """A position's depth is the number of moves that lead to it, less those that were undone."""

    def __init__(self, start: Position, moves: Sequence[Move]) -> None:
        self._history = History(start, moves)
        self._seqs = [0, *(index + 1 for index in standing_indexes(moves))]
        self.end = len(self._seqs) - 1

    def position(self, depth: int) -> Position:
        return self._history.position_at(self._seqs[depth])

    def move(self, depth: int) -> Move:
        """The move that was made from a position, and stood."""
        return self._history.move_at(self._seqs[depth + 1])

    def sight(self, depth: int) -> Sight:
        """All that the player had seen on leaving a position, in moves since undone too."""
        return sight_of(self._history, self.left_at(depth))

    @cached_property
    def seen(self) -> Position:
        """The last position, as the player knows it."""
        now: Position = self.sight(self.end).now
        return now

    def reached_at(self, depth: int) -> int:
        """The `seq` of the move that led to a position."""
        return self._seqs[depth]

    def left_at(self, depth: int) -> int:
        """The last `seq` at which the game was in that position. An undo can return to it."""
        return self._seqs[depth + 1] - 1 if depth < self.end else self._history.seq


class Bounds(NamedTuple):
    """What is proved. An `unknown` verdict proves nothing, and moves neither bound."""

    winnable: int | None  # The greatest depth that is proved winnable.
    lost: int | None  # The least that is proved lost.

    @classmethod
    def of(cls, verdicts: Mapping[int, Outcome]) -> "Bounds":
        return cls(
            max((depth for depth in verdicts if verdicts[depth] is Outcome.WON), default=None),
            min((depth for depth in verdicts if verdicts[depth] is Outcome.LOST), default=None),
        )

    @property
    def losing(self) -> int | None:
        """The depth from which the losing move was made, if that is proved."""
        return self.winnable if self.lost is not None and self.winnable == self.lost - 1 else None


def next_depth(verdicts: Mapping[int, Outcome], end: int) -> int | None:
    """The end first; then as late a winnable position as can be found; then as early a lost one."""
    if end not in verdicts:
        return end
    winnable, lost = Bounds.of(verdicts)
    low, high = -1 if winnable is None else winnable, end if lost is None else lost
    if low == end:
        return None
    above = min(depth for depth in verdicts if depth > low)
    below = max(depth for depth in (low, *verdicts) if depth < high)
    if above - low > 1:
        return (low + above) // 2
    return (below + high) // 2 if lost is not None and high - below > 1 else None

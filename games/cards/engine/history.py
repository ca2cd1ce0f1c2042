"""A game's moves so far, undos included."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from games.cards.engine.family import Step
from games.cards.engine.legality import IllegalMove
from games.cards.engine.moves import UNDO, Move
from games.cards.engine.position import Position
from games.cards.engine.steps import make, play, take_back

# One position in so many is kept, so that any other is only a few moves' work away.
_LANDMARK = 100


class _Undo(NamedTuple):
    step: Step
    move: Move = UNDO
    shown: int = 0


_undo = cache(_Undo)


class History:
    """`seq` counts moves from 1. Position 0 is the deal."""

    __slots__ = ("_landmarks", "_log", "position", "standing")

    def __init__(self, start: Position, moves: Iterable[Move] = ()) -> None:
        self.position = start
        self.standing: list[Step] = []  # The moves that no undo has taken back.
        self._log: list[Step | _Undo] = []
        self._landmarks = [start]
        for move in moves:
            self.play(move)

    @property
    def seq(self) -> int:
        return len(self._log)

    def play(self, move: Move) -> None:
        """Raises IllegalMove, and then changes nothing."""
        if move != UNDO:
            self.position, step = make(self.position, move)
            self.standing.append(step)
            self._log.append(step)
        elif self.position.is_won:
            raise IllegalMove("The game is won.")
        elif self.standing:
            step = self.standing.pop()
            self.position = take_back(self.position, step)
            self._log.append(_undo(step))
        else:
            raise IllegalMove("There is no move to take back.")
        if len(self._log) % _LANDMARK == 0:
            self._landmarks.append(self.position)

    def move_at(self, seq: int) -> Move:
        return self._log[seq - 1].move

    def turned_up_at(self, seq: int) -> bool:
        return self._log[seq - 1].shown > 0

    def position_at(self, seq: int) -> Position:
        if seq == len(self._log):
            return self.position
        position = self._landmarks[seq // _LANDMARK]
        for entry in self._log[seq - seq % _LANDMARK : seq]:
            if isinstance(entry, _Undo):
                position = take_back(position, entry.step)
            else:
                position = play(position, entry.move)
        return position

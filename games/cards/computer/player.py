"""The computer as a player: it is given sights, and never positions."""

from collections import deque
from typing import NamedTuple

from games.cards.computer.family import computer_of
from games.cards.computer.levels import LEVELS as LEVELS
from games.cards.computer.sight import Sight, deduced, first_sight
from games.cards.engine import steps
from games.cards.engine.moves import Move
from games.cards.engine.position import Position
from games.cards.engine.visibility import view


class Player:
    """The same sights, level and seed give the same moves. Another seed misjudges differently."""

    def __init__(self, level: int, seed: int = 0) -> None:
        self._level, self._seed = level, seed
        self._plan: deque[Move] = deque()
        self._expected: Position | None = None

    def choose(self, sight: Sight) -> Move | None:
        """None once the game is won, or it sees no way on."""
        now = deduced(sight.now)
        if not self._plan or now != self._expected:
            self._plan = deque(self.plan(sight))
        if not self._plan:
            return None
        move = self._plan.popleft()
        self._expected = steps.play(now, move) if self._plan else None
        return move

    def plan(self, sight: Sight) -> list[Move]:
        """What it means to do, as far as the next card that turns up."""
        if sight.now.is_won:
            return []
        return computer_of(sight.now.rules).plan(sight, self._level, self._seed)


class Played(NamedTuple):
    won: bool
    moves: tuple[Move, ...]


def play(position: Position, level: int, seed: int = 0) -> Played:
    """Plays to the end, with no undo."""
    player, sight, moves = Player(level, seed), first_sight(view(position)), []
    while move := player.choose(sight):
        position = steps.play(position, move)
        sight = sight.after(view(position))
        moves.append(move)
    return Played(position.is_won, tuple(moves))

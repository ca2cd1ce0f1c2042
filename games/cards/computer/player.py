"""The computer as a player: it is given sights, and never positions."""

from collections import deque
from typing import NamedTuple

from games.cards.computer import klondike, spider, stewart
from games.cards.computer.levels import LEVELS as LEVELS
from games.cards.computer.levels import STRENGTHS
from games.cards.computer.planning import LAST_EFFORT, blind_board, plan, planner_for
from games.cards.computer.sight import Sight, first_sight, guess, unseen
from games.cards.engine import steps
from games.cards.engine.moves import DEAL, Move
from games.cards.engine.position import Position
from games.cards.engine.rules import Goal
from games.cards.engine.visibility import HIDDEN, view
from games.cards.solver.memory import line_to
from games.cards.solver.solve import solve
from games.cards.solver.translate import engine_moves


class Player:
    """The same sights, level and seed give the same moves. Another seed misjudges differently."""

    def __init__(self, level: int, seed: int = 0) -> None:
        self._strength, self._seed = STRENGTHS[level], seed
        self._plan: deque[Move] = deque()
        self._expected: Position | None = None

    def choose(self, sight: Sight) -> Move | None:
        """None once the game is won, or it sees no way on."""
        now = _deduced(sight.now)
        if not self._plan or now != self._expected:
            self._plan = deque(self.plan(sight))
        if not self._plan:
            return None
        move = self._plan.popleft()
        self._expected = steps.play(now, move) if self._plan else None
        return move

    def plan(self, sight: Sight) -> list[Move]:
        """What it means to do, as far as the next card that turns up."""
        now, strength = _deduced(sight.now), self._strength
        can_deal = HIDDEN in now.stock or bool(now.stock and not now.rules.draw)
        if now.is_won:
            return []
        if stewart.is_in_suit(now.rules):
            return stewart.plan(sight, strength.guesses, self._seed)
        if not strength.misjudgment and not unseen(now):
            if moves := solve(now, max_nodes=strength.room * LAST_EFFORT).moves:
                return list(moves)
        elif strength.turns and now.rules.draw:
            if can_deal:
                return [DEAL]
            if line := klondike.best_plan(now, strength.turns)[1]:
                return list(engine_moves(now.rules, line))
        planner = planner_for(now.rules, strength.room, strength.misjudgment)
        if now.rules.goal is Goal.RUNS:
            return list(engine_moves(now.rules, spider.best_line(now, planner, self._seed)))
        line = line_to(planner.memory, plan(blind_board(now), planner, self._seed))
        return list(engine_moves(now.rules, line)) or [DEAL] * can_deal


def _deduced(now: Position) -> Position:
    """The last hidden card is the one that is nowhere else."""
    hidden = now.stock.count(HIDDEN) + sum(pile.count(HIDDEN) for pile in now.tableau)
    return guess(now, 0) if hidden == 1 else now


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

"""How a game is going, beyond its score. Rivals see this, so it gives no card away."""

from typing import NamedTuple, Self

from games.cards.engine.history import History
from games.cards.engine.moves import DEAL, UNDO
from games.cards.engine.rules import Rules


class Effort(NamedTuple):
    undos: int = 0
    rows: int = 0  # Dealt onto the piles, and not taken back.
    backing: int = 0  # Undos since the last other move.
    stuck: bool = False

    def __str__(self) -> str:
        return f"{self.undos} {self.rows} {self.backing} {self.stuck:d}"

    @classmethod
    def read(cls, text: str) -> Self:
        undos, rows, backing, stuck = map(int, text.split() or "0000")
        return cls(undos, rows, backing, bool(stuck))

    def after(self, rules: Rules, history: History, stuck: bool) -> "Effort":
        """Once the history's last move has been played."""
        move = history.move_at(history.seq)
        if move == UNDO:
            rows = self.rows and sum(step.move == DEAL for step in history.standing)
            return Effort(self.undos + 1, rows, self.backing + 1, stuck)
        is_row = move == DEAL and rules.deals_rows
        return Effort(self.undos, self.rows + is_row, 0, stuck)

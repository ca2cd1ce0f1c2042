"""A game in play, as one socket keeps it in memory."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.conf import settings

from games.cards.engine.goals import score_of
from games.cards.engine.history import History
from games.cards.engine.legality import IllegalMove, is_stuck
from games.cards.engine.moves import UNDO, Move
from games.cards.engine.visibility import view, way_back
from games.deals.services import position_of
from games.play.models import MILLISECOND, Game
from games.play.pace import MAX_MOVES, Throttle, is_superhuman
from games.play.pausing import pace_of
from games.play.services import log_of


class Playthrough:
    """Reading the database blocks, so `catch_up` runs in a thread. Nothing else here does."""

    __slots__ = ("_history", "game", "last_ms", "pace_ms", "throttle")

    game: Game

    def __init__(self, game: Game) -> None:
        self._history: History | None = None
        self.throttle = Throttle()
        self.last_ms = 0
        self._adopt(game)

    @classmethod
    def load(cls, id: str) -> "Playthrough":
        return cls(Game.objects.get(id=id))

    def catch_up(self) -> bool:
        """Reads what others have stored since, and says whether there was anything."""
        game = Game.objects.get(id=self.game.id)
        if changed := game.version != self.game.version:
            self._adopt(game)
        return changed

    def _adopt(self, game: Game) -> None:
        # A game that is waiting may be given another deal.
        if game.deal_id and (self._history is None or game.deal_id != self.game.deal_id):
            self._history = History(position_of(game.deal_id))
        if self._history and game.seq > self._history.seq:
            self._replay(log_of(game, after=self._history.seq))
        self.game, self.pace_ms = game, pace_of(game) if game.pause_left_ms else 0

    def _replay(self, log: Iterable[tuple[Move, int]]) -> None:
        for move, at_ms in log:
            self.history.play(move)
            self.throttle.count(at_ms)
            self.last_ms = at_ms

    @property
    def history(self) -> History:
        assert self._history is not None, "A game has its deal by the time it opens."
        return self._history

    def play(self, move: Move, at_ms: int, charge_ms: int = 0) -> None:
        """Plays a move in memory, and updates the unsaved row. Raises IllegalMove."""
        game, history = self.game, self.history
        if move == UNDO and not game.allows_undo:
            raise IllegalMove("Undo is off in this game.")
        at_ms += charge_ms
        self._replay([(move, at_ms)])
        assert game.opens_at is not None
        if charge_ms:
            game.opens_at -= charge_ms * MILLISECOND
            game.pause_left_ms -= charge_ms
        elif game.seq > game.pause_seq:  # A late first move may still be the start of a burst.
            game.pause_left_ms = 0
        game.seq = history.seq
        game.used_undo |= move == UNDO
        if (score := score_of(history.position)) > game.score:
            game.score, game.score_ms, game.score_moves = score, at_ms, game.seq
        lost = not game.allows_undo and is_stuck(history.position)
        if game.won or lost or game.seq >= MAX_MOVES:
            game.ended_at = game.opens_at + at_ms * MILLISECOND
            moves = map(history.move_at, range(1, game.seq + 1))
            game.held = settings.LIMITS and game.won and is_superhuman(game.rules, moves, at_ms)

    def state(self, now: datetime, with_steps: bool = False) -> dict[str, Any]:
        game = self.game
        status, shown = game.status(now), game.has_shown_cards(now)
        starts = game.opens_at if status == "waiting" else None
        closes = None if game.is_over(now) else game.closes_at
        state = {
            "type": "state",
            "seq": game.seq,
            "status": "stuck"
            if status == "playing" and is_stuck(self.history.position)
            else status,
            "view": view(self.history.position) if shown else None,
            "score": game.score,
            "score_ms": game.score_ms,
            "score_moves": game.score_moves,
            "undoable": len(self.history.standing) if shown else 0,
            "clean": not game.used_undo,
            "hinted": game.hinted,
            "held": game.held,
            "elapsed_ms": game.elapsed_ms(now),
            "paused_ms": (game.clock_time(now) - now) // MILLISECOND if closes else 0,
            "starts_in_ms": starts and (starts - now) // MILLISECOND,
            "closes_in_ms": closes and (closes - now) // MILLISECOND,
        }
        return state | way_back(self.history) if with_steps and shown else state

    def ack(self, seq: int) -> dict[str, Any]:
        """The same whenever it is asked for, so a move sent twice gets one answer twice."""
        game, history = self.game, self.history
        if game.ended_at and seq == game.seq:
            return self.state(game.ended_at) | {"type": "ack"}
        position = history.position_at(seq)
        ack = {"type": "ack", "seq": seq, "status": "stuck" if is_stuck(position) else "playing"}
        # A client that did not ask for the steps may not know what an undo brings back.
        if history.turned_up_at(seq) or history.move_at(seq) == UNDO:
            ack["view"] = view(position)
        return ack

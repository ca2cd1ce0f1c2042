"""The answer to each move that a socket sends."""

from dataclasses import dataclass
from datetime import UTC, datetime
from math import ceil

from django.conf import settings
from django.utils.translation import gettext as _

from games.cards.engine.legality import IllegalMove
from games.play.messages import Play, reject
from games.play.pace import MOVES_A_SECOND
from games.play.pausing import charge_for_move
from games.play.playthrough import Playthrough


@dataclass(slots=True)
class Referee:
    """Remembers what one socket's earlier moves mean for its later ones."""

    # It sent a move whose seq was taken, so the rest were chosen on a position that is gone.
    is_stale: bool = False
    # It was told to wait. The moves already on their way behind that one must wait as well.
    is_slowed: bool = False

    def judge(self, playthrough: Playthrough, play: Play) -> dict[str, object]:
        """Plays a good move in memory. Its `ack` may be sent only once that is committed."""
        game, seq, move = playthrough.game, play.seq, play.move
        if not self.is_stale and seq <= game.seq:
            if playthrough.history.move_at(seq) == move:
                return playthrough.ack(seq)
            self.is_stale = True
        if self.is_stale:
            return reject(seq, "stale", "Another move was played first. Send sync.")
        now = datetime.fromtimestamp(play.at, UTC)
        if (status := game.status(now)) != "playing":
            cause = (
                _("The game has not started.") if status == "waiting" else _("The game is over.")
            )
            return reject(seq, "not_playing", cause)
        at_ms = max(game.elapsed_ms(now), playthrough.last_ms)  # Servers' clocks differ a little.
        charge_ms = charge_for_move(game, now, playthrough.last_ms, playthrough.pace_ms)
        wait_ms = playthrough.throttle.wait_ms(at_ms + charge_ms) if settings.LIMITS else 0
        if seq == game.seq + 1:
            self.is_slowed = wait_ms > 0
        if self.is_slowed:
            detail = f"A game allows {MOVES_A_SECOND} moves a second. Wait, then send it again."
            return reject(seq, "too_fast", detail) | {"retry_ms": max(ceil(wait_ms), 1)}
        if seq > game.seq + 1:
            return reject(seq, "stale", f"The next move is number {game.seq + 1}.")
        try:
            playthrough.play(move, at_ms, charge_ms)
        except IllegalMove as error:
            return reject(seq, "illegal", str(error))
        return playthrough.ack(seq)

"""The socket that a player's pages hold: it shows them as online, and tells of challenges."""

from collections import Counter
from datetime import datetime
from functools import partial

from django.utils import timezone

from games.friends.events import challenge_changes
from games.friends.services import presence
from games.friends.services.challenges import latest_version, notice_for
from games.live.events import Event
from games.live.sockets import SIGNED_OUT, Frame, SocketLimit
from games.live.threads import in_background, in_thread, repeat
from games.players.models import Player
from games.players.sockets import PlayerSocket
from games.races.consumers.spectator import answer_pings

FLUSH_SECONDS = 1
BATCH = 500  # Players in one statement, so that on SQLite no move waits long for it.


class OnlinePlayers:
    """This process's, stored together. Going from page to page writes nothing."""

    def __init__(self) -> None:
        self._sockets: Counter[str] = Counter()
        self._renewed_at: dict[str, datetime] = {}  # Oldest first.
        self._has_started = False

    def start(self) -> None:
        if not self._has_started:
            self._has_started = True
            in_background(repeat(self._flush, FLUSH_SECONDS))

    def add(self, player_id: str) -> None:
        self._sockets[player_id] += 1

    def remove(self, player_id: str) -> None:
        self._sockets[player_id] -= 1
        if not self._sockets[player_id]:
            del self._sockets[player_id]

    def due(self, now: datetime) -> list[str]:
        while self._renewed_at:
            id, at = next(iter(self._renewed_at.items()))
            if at > now - presence.RENEW_AFTER:
                break
            del self._renewed_at[id]
        return list(self._sockets.keys() - self._renewed_at.keys())

    def note_renewed(self, player_ids: list[str], now: datetime) -> None:
        self._renewed_at |= dict.fromkeys(player_ids, now)

    async def _flush(self) -> None:
        due = self.due(now := timezone.now())
        for first in range(0, len(due), BATCH):
            await in_thread(presence.renew, batch := due[first : first + BATCH], now)
            self.note_renewed(batch, now)


online = OnlinePlayers()


class FriendsSocket(PlayerSocket):
    """It only prompts. The page then asks for what to show."""

    async def admit(self) -> bool:
        self._is_known = await super().admit()
        return True  # A browser cannot tell a refused handshake from an outage, and would retry.

    def admits(self, player: Player) -> bool:
        self._version = latest_version(player.id)
        self._has_notice = bool(self._version and notice_for(player, timezone.now()))
        return True

    def limits(self) -> list[SocketLimit]:
        """Counted apart, so that open pages never use up the sockets that games need."""
        counted = super().limits() if self._is_known else []
        return [limit._replace(who=f"friends {limit.who}") for limit in counted]

    async def opened(self) -> None:
        if not self._is_known:
            return await self.hang_up(SIGNED_OUT)
        online.start()
        online.add(self.player_id)
        self.on_close(online.remove, self.player_id)
        self.follow(challenge_changes, self.player_id, self._changed, self._version)
        await self.say({"type": "challenges", "version": self._version, "look": self._has_notice})

    def _changed(self, event: Event) -> None:
        message = {"type": "challenges", "version": event["version"], "look": True}
        self.later(partial(self.say, message))

    async def answer(self, frames: list[Frame]) -> None:
        await answer_pings(self, frames)

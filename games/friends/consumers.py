"""The socket that a player's pages hold: it shows them as online, and tells of challenges."""

from functools import partial

from django.utils import timezone

from games.friends.events import challenge_changes
from games.friends.services import presence
from games.friends.services.challenges import latest_version, notice_for
from games.live.events import Event
from games.live.presence import leases
from games.live.sockets import SIGNED_OUT, Frame, SocketLimit
from games.players.models import Player
from games.players.sockets import PlayerSocket
from games.races.consumers.spectator import answer_pings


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
        leases.hold(self, presence.lease_of(self.player_id), presence.RENEW_SECONDS)
        self.follow(challenge_changes, self.player_id, self._changed, self._version)
        await self.say({"type": "challenges", "version": self._version, "look": self._has_notice})

    def _changed(self, event: Event) -> None:
        message = {"type": "challenges", "version": event["version"], "look": True}
        self.later(partial(self.say, message))

    async def answer(self, frames: list[Frame]) -> None:
        await answer_pings(self, frames)

from games.limits.services import network_of
from games.live.sockets import SIGNED_OUT, Socket
from games.live.threads import in_thread
from games.players.credentials import access, player_of_socket
from games.players.models import Player

# In each server process.
SOCKETS_PER_PLAYER = 20
SOCKETS_PER_ADDRESS = 1000


class VisitorSocket(Socket):
    """A socket that counts against its address."""

    def has_room(self) -> bool:
        address, _ = self.scope.get("client") or ("", 0)
        return self.claim(network_of(address), SOCKETS_PER_ADDRESS)


class PlayerSocket(VisitorSocket):
    """A socket that belongs to a player, and closes when they sign out or revoke its token."""

    async def identify(self) -> Player | None:
        """For `admit`: the player, unless they are unknown or have too many sockets."""
        player = await in_thread(player_of_socket, dict(self.scope)) if self.has_room() else None
        if not player or not self.claim(player.id, SOCKETS_PER_PLAYER):
            return None
        self.follow(access, player.id, lambda _: self.later(self._recheck), player.access_version)
        return player

    async def _recheck(self) -> None:
        if not await in_thread(player_of_socket, dict(self.scope)):
            await self.hang_up(SIGNED_OUT)

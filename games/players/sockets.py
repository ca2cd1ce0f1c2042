from django.utils.translation import gettext_noop

from games.live.sockets import SIGNED_OUT, Socket, SocketLimit
from games.live.threads import in_thread
from games.players.credentials import access, player_of_socket
from games.players.models import Player
from games.web.limits.services import network_of

SOCKETS_PER_PLAYER = 20
SOCKETS_PER_ADDRESS = 2000  # A hall of 500 racers holds two each.
_OWN = gettext_noop("Too many connections are open for you: %(most)s is the most. Close some.")
_ON_NETWORK = gettext_noop(
    "Too many connections are open from your network: %(most)s is the most. Close some."
)


class VisitorSocket(Socket):
    """A socket that counts against its address."""

    def limits(self) -> list[SocketLimit]:
        address, _ = self.scope.get("client") or ("", 0)
        return [SocketLimit(network_of(address), SOCKETS_PER_ADDRESS, _ON_NETWORK)]


class PlayerSocket(VisitorSocket):
    """A socket that belongs to a player, and closes when they sign out or revoke its token."""

    player_id: str

    async def admit(self) -> bool:
        if player := await in_thread(self._admitted_player):
            self.player_id = player.id
            version = player.access_version
            self.follow(access, player.id, lambda _: self.later(self._recheck), version)
        return player is not None

    def _admitted_player(self) -> Player | None:
        player = player_of_socket(dict(self.scope))
        return player if player and self.admits(player) else None

    def admits(self, player: Player) -> bool:
        """Runs in a thread, so it may read the database."""
        raise NotImplementedError

    def limits(self) -> list[SocketLimit]:
        return [*super().limits(), SocketLimit(self.player_id, SOCKETS_PER_PLAYER, _OWN)]

    async def _recheck(self) -> None:
        if not await in_thread(player_of_socket, dict(self.scope)):
            await self.hang_up(SIGNED_OUT)

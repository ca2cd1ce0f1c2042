"""The tournament socket. It is open to anyone, and a player who holds it open is present."""

from functools import cache, partial

from django.urls import reverse
from django.utils import timezone

from games.live.sockets import Frame, SocketLimit
from games.live.threads import in_background, in_thread, repeat
from games.players.models import Player
from games.players.sockets import PlayerSocket, VisitorSocket
from games.races.consumers.presence import FLUSH_SECONDS, clean_up
from games.races.consumers.spectator import answer_pings
from games.tournaments.consumers.audience import stop_watching, watch
from games.tournaments.models import Tournament
from games.tournaments.services.presence import attend, end_attendance, renew_attendance
from games.tournaments.standings import Standings
from games.web import rows
from games.web.gate import header
from games.web.ids import new_id

GONE = {"type": "tournament", "status": "finished", "phase": "finished", "round": 0, "gone": True}


@cache
def _leases() -> set[str]:
    """Those of this process's open sockets, which are renewed together from the first call on."""
    ids: set[str] = set()

    async def renew() -> None:
        if ids:
            await in_thread(renew_attendance, list(ids), timezone.now())

    in_background(repeat(renew, FLUSH_SECONDS))
    return ids


class TournamentSocket(PlayerSocket):
    player_id = ""  # For a visitor who is nobody yet.

    async def admit(self) -> bool:
        self._id = self.scope["url_route"]["kwargs"]["id"]
        if not (tournament := await in_thread(rows.first, Tournament, "id = %s", self._id)):
            return False
        self._lease = None if tournament.finished_at else new_id()
        self._version, self._dealt = tournament.version, ""
        is_program = bool(header(dict(self.scope), b"authorization"))
        if not await super().admit():
            return not is_program  # Or one with a wrong token would wait for ever to be dealt in.
        if self._lease:
            _leases().add(self._lease)
            self.on_close(_leases().discard, self._lease)
            # A page's lease is left to run out, so its player is present while the next loads.
            if is_program:
                self.on_close(clean_up, partial(end_attendance, self._lease))
        return True

    def admits(self, player: Player) -> bool:
        """The lease is stored before the handshake ends, so any later round deals them in."""
        if self._lease:
            attend(self._lease, self._id, player.id, timezone.now())
        return True

    def limits(self) -> list[SocketLimit]:
        return super().limits() if self.player_id else VisitorSocket.limits(self)

    async def opened(self) -> None:
        watch(self._id, self._show, self._version)
        self.on_close(stop_watching, self._id, self._show)

    async def answer(self, frames: list[Frame]) -> None:
        await answer_pings(self, frames)

    def _show(self, standings: Standings | None) -> None:
        self.later(partial(self._tell, standings))

    async def _tell(self, standings: Standings | None) -> None:
        if standings is None:
            return await self.say(GONE)
        tournament = standings.tournament
        if tournament.version < self._version:
            return None
        self._version = tournament.version + 1
        await self.say(standings.message(timezone.now(), self.player_id or None))
        if (game := standings.game_of(self.player_id)) and game != self._dealt:
            self._dealt, table = game, reverse("tournaments:game", args=[game])
            await self.say(
                {"type": "round", "round": tournament.round, "game": game, "table": table}
            )
        return None

"""The tournament socket. It is open to anyone, and a player who holds it open is present."""

from django.urls import reverse
from django.utils import timezone

from games.live.audience import Audience
from games.live.models import Presence
from games.live.presence import clean_up, leases
from games.live.sockets import Frame, SocketLimit
from games.live.threads import in_thread
from games.players.models import Player
from games.players.sockets import PlayerSocket, VisitorSocket
from games.races.consumers.spectator import answer_pings
from games.tournaments.events import tournaments
from games.tournaments.models import Tournament
from games.tournaments.standings import Standings
from games.web.gate import header
from games.web.refusals import NotFound

GONE = {"type": "tournament", "status": "finished", "phase": "finished", "round": 0, "gone": True}


class Crowd(Audience[Standings | NotFound]):
    feed = tournaments

    async def read(self) -> Standings | NotFound:
        self.rest_seconds = max(len(self.sockets) / 1000, 0.1)  # A crowd's arrivals are merged.
        try:
            new, last = await in_thread(Standings.load, self.key), self.reading
        except NotFound as deleted:
            self.poll_seconds = None
            return deleted
        # Before a knockout it shows who is away, which changes with no event.
        tournament = new.tournament
        self.poll_seconds = 2 if tournament.is_knockout and tournament.phase == "lobby" else None
        if isinstance(last, Standings) and last.tournament.version == tournament.version:
            return last if last.away == new.away else new
        return new


class TournamentSocket(PlayerSocket):
    player_id = ""  # For a visitor who is nobody yet.

    async def admit(self) -> bool:
        self._id = self.scope["url_route"]["kwargs"]["id"]
        if not (tournament := await in_thread(Tournament.objects.filter(id=self._id).first)):
            return False
        self._lease = None if tournament.finished_at else Presence(place=self._id)
        self._version, self._dealt = tournament.version, ""
        is_program = bool(header(dict(self.scope), b"authorization"))
        if not await super().admit():
            return not is_program  # Or one with a wrong token would wait for ever to be dealt in.
        if self._lease:
            leases.hold(self, self._lease)
            # A page's lease is left to run out, so its player is present while the next loads.
            if is_program:
                self.on_close(clean_up, Presence.objects.filter(id=self._lease.id).delete)
        return True

    def admits(self, player: Player) -> bool:
        """The lease is stored before the handshake ends, so any later round deals them in."""
        if self._lease:
            self._lease.holder = player.id
            self._lease.save(force_insert=True)
        return True

    def limits(self) -> list[SocketLimit]:
        return super().limits() if self.player_id else VisitorSocket.limits(self)

    async def opened(self) -> None:
        Crowd.join(self, self._id, self._tell, self._version)

    async def answer(self, frames: list[Frame]) -> None:
        await answer_pings(self, frames)

    async def _tell(self, standings: Standings | NotFound) -> None:
        if isinstance(standings, NotFound):
            await self.say(GONE)
        elif (tournament := standings.tournament).version >= self._version:
            await self.say(standings.message(timezone.now(), self.player_id or None))
            if (game := standings.game_of(self.player_id)) and game != self._dealt:
                self._dealt, table = game, reverse("tournaments:game", args=[game])
                dealt = {"round": tournament.round, "game": game, "table": table}
                await self.say({"type": "round", **dealt})

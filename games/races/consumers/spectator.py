from games.live.sockets import Frame, Socket
from games.live.threads import in_thread
from games.play.messages import Ask, read, reject
from games.players.sockets import VisitorSocket
from games.races.consumers.commentary import Commentary
from games.races.consumers.field import Field, Snapshot
from games.races.consumers.tables import Tables
from games.races.models import Race


async def answer_pings(socket: Socket, frames: list[Frame], known: str = "`ping`") -> None:
    """For a socket that only listens."""
    for frame in frames:
        if read(frame) == Ask(type="ping"):
            await socket.say({"type": "pong"})
        else:
            await socket.say(reject(None, "malformed", f"This socket takes only {known}."))


class SpectatorSocket(VisitorSocket):
    """Open to anyone with the race's id. It hears of cards only in a room that shows them."""

    async def admit(self) -> bool:
        self._id = self.scope["url_route"]["kwargs"]["id"]
        versions = Race.objects.filter(id=self._id).values_list("version", flat=True)
        self._version = await in_thread(versions.first)
        return self._version is not None

    async def opened(self) -> None:
        self._commentary, self._tables = Commentary(self, self._id), Tables(self)
        Field.join(self, self._id, self._show, self._version or 0)

    async def _show(self, now: Snapshot) -> None:
        await self._commentary.tell(now)
        await self._tables.tell(now)

    async def answer(self, frames: list[Frame]) -> None:
        await answer_pings(self, frames)

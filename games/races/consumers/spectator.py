from games.live.sockets import Frame, Socket
from games.live.threads import in_thread
from games.play.messages import Ask, read, reject
from games.players.sockets import VisitorSocket
from games.races.consumers.commentary import commentary_for
from games.races.models import Race
from games.web import rows


async def answer_pings(socket: Socket, frames: list[Frame]) -> None:
    """For a socket that only listens."""
    for frame in frames:
        if read(frame) == Ask(type="ping"):
            await socket.say({"type": "pong"})
        else:
            await socket.say(reject(None, "malformed", "This socket takes only `ping`."))


class SpectatorSocket(VisitorSocket):
    """Open to anyone with the race's id. Like a rival, it hears figures and never a card."""

    async def admit(self) -> bool:
        id = self.scope["url_route"]["kwargs"]["id"]
        if race := await in_thread(rows.first, Race, "id = %s", id):
            self.commentary = commentary_for(self, race.id, race.kind)
        return race is not None

    async def opened(self) -> None:
        await self.commentary.begin(self.commentary.tell)

    async def answer(self, frames: list[Frame]) -> None:
        await answer_pings(self, frames)

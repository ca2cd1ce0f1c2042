from games.live.sockets import Frame, Socket
from games.live.threads import in_thread
from games.play.messages import Ask, read, reject
from games.players.sockets import VisitorSocket
from games.races.consumers.commentary import Commentary
from games.races.models import Race


async def answer_pings(socket: Socket, frames: list[Frame]) -> None:
    """For a socket that only listens."""
    for frame in frames:
        if read(frame) == Ask(type="ping"):
            await socket.say({"type": "pong"})
        else:
            await socket.say(reject(None, "malformed", "This socket takes only `ping`."))


class SpectatorSocket(VisitorSocket):
    """Open to anyone with the race's id. It hears just what a rival hears."""

    async def admit(self) -> bool:
        self.commentary = Commentary(self, self.scope["url_route"]["kwargs"]["id"])
        return await in_thread(Race.objects.filter(id=self.commentary.race_id).exists)

    async def opened(self) -> None:
        await self.commentary.begin(self.commentary.tell)

    async def answer(self, frames: list[Frame]) -> None:
        await answer_pings(self, frames)

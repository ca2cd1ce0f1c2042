from functools import partial

from games.leaderboards.settling import board_events
from games.live.events import Event
from games.live.sockets import Frame
from games.players.sockets import VisitorSocket


class BoardSocket(VisitorSocket):
    """Gives a board's version whenever it changes. The page then fetches the rows it shows."""

    async def admit(self) -> bool:
        return True

    async def opened(self) -> None:
        # From version 0, so that a change since the page was drawn is heard too.
        self.follow(board_events, self.scope["url_route"]["kwargs"]["name"], self._heard, 0)

    async def answer(self, frames: list[Frame]) -> None:
        """There is nothing to ask."""

    def _heard(self, event: Event) -> None:
        self.later(partial(self.say, {"type": "board", "version": event["version"]}))

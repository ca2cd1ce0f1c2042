from functools import partial

from games.leaderboards.settling import board_news
from games.live.feeds import News
from games.live.sockets import Frame
from games.players.sockets import VisitorSocket


class BoardSocket(VisitorSocket):
    """Gives a board's version whenever it changes. The page then fetches the rows it shows."""

    async def admit(self) -> bool:
        return self.has_room()

    async def opened(self) -> None:
        # From version 0, so that a change since the page was drawn is heard too.
        self.follow(board_news, self.scope["url_route"]["kwargs"]["name"], self._heard, 0)

    async def answer(self, frames: list[Frame]) -> None:
        """There is nothing to ask."""

    def _heard(self, news: News) -> None:
        self.later(partial(self.say, {"type": "board", "version": news["version"]}))

"""A live board's socket. Each process builds the rows once a change, for all of its viewers."""

from collections.abc import Collection
from typing import NamedTuple

from django.http import QueryDict
from django.template.loader import get_template
from django.utils import translation

from games.leaderboards.boards import Board
from games.leaderboards.services import BoardReader, is_public, page_number
from games.leaderboards.updates import board_events
from games.live.audience import Audience
from games.live.events import Event
from games.live.sockets import Frame, SocketLimit
from games.live.threads import in_thread, own_thread
from games.play.messages import Ask, read
from games.players.models import Player
from games.players.sockets import PlayerSocket, VisitorSocket
from games.web.refusals import Refusal

_thread = own_thread("boards", urgent=False)


class Viewer(NamedTuple):
    page: int
    player_id: str | None
    language: str


Messages = dict[Viewer, Event]


def messages_for(board: Board, viewers: Collection[Viewer]) -> Messages:
    players = Player.objects.in_bulk([viewer.player_id for viewer in viewers if viewer.player_id])
    reader = BoardReader(board)
    reader.read_standings([*players.values()])
    reader.read_games([player for player in players.values() if not is_public(player)])
    template, path = get_template("leaderboards/standings.html"), board.get_absolute_url()
    messages: Messages = {}
    for viewer in viewers:
        player = players.get(viewer.player_id)
        page = reader.page(min(viewer.page, reader.pages), player)
        context = {"board": board, "page": page, "visitor": player, "path": path}
        with translation.override(viewer.language):
            html = template.render(context | {"is_open": True, "replays": False})
        messages[viewer] = {"type": "board", "version": page.version, "html": html}
    return messages


class BoardAudience(Audience[Messages]):
    feed = board_events
    rest_seconds = 2  # However busy the board, a viewer gets no more than a message in this time.

    async def read(self) -> Messages:
        """For those who are behind, so that a viewer who joins with the latest costs nothing."""
        sockets = [each for each in self.sockets if isinstance(each, BoardSocket)]
        behind = {each.viewer for each in sockets if each.version < self.event["version"]}
        if not behind:
            return {}
        return await in_thread(messages_for, Board.named(self.key), behind, on=_thread)


class BoardSocket(PlayerSocket):
    """Anyone may watch. A player's messages have their own row too."""

    async def admit(self) -> bool:
        query = QueryDict(self.scope["query_string"])
        try:
            page = page_number(query.get("page", "1"))
            self.version = int(query.get("version", "0"))  # That the viewer has.
            self._board = Board.named(self.scope["url_route"]["kwargs"]["name"])
        except (Refusal, ValueError):
            return False
        is_player = await super().admit()
        self.viewer = Viewer(page, self.player_id if is_player else None, self.language)
        return True

    def admits(self, player: Player) -> bool:
        return True

    def limits(self) -> list[SocketLimit]:
        return VisitorSocket.limits(self)

    async def opened(self) -> None:
        # Any viewer may claim any version, so it is not passed on as one that has been reached.
        self._audience = BoardAudience.join(self, self._board.name, self._show, 0)

    async def answer(self, frames: list[Frame]) -> None:
        for frame in frames:
            if read(frame) == Ask(type="ping"):
                await self.say({"type": "pong"})

    async def _show(self, messages: Messages) -> None:
        if (message := messages.get(self.viewer)) and message["version"] > self.version:
            self.version = message["version"]
            await self.say(message)
        elif self.version < self._audience.event["version"]:
            self._audience.refresh()

"""A live board's socket. Each process builds the rows once a change, for all of its viewers."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.http import QueryDict
from django.template.loader import get_template

from games.leaderboards.boards import Board
from games.leaderboards.services import BoardReader, is_public, page_number
from games.leaderboards.updates import board_events
from games.live.batches import Batcher
from games.live.events import Event
from games.live.sockets import Frame, SocketLimit
from games.play.messages import Ask, read
from games.players.models import Player
from games.players.sockets import PlayerSocket, VisitorSocket
from games.web import rows
from games.web.refusals import Refusal

PUSH_SECONDS = 2  # A viewer gets at most one message in each such period, however busy the board.
_PING = Ask(type="ping")


class Viewer(NamedTuple):
    board: Board
    page: int
    player_id: str | None


def messages_for(viewers: Sequence[Viewer]) -> list[Event]:
    by_board = defaultdict(set)
    for viewer in viewers:
        by_board[viewer.board].add(viewer)
    messages: dict[Viewer, Event] = {}
    for board, its_viewers in by_board.items():
        messages |= _messages_of(board, its_viewers)
    return [messages[viewer] for viewer in viewers]


def _messages_of(board: Board, viewers: set[Viewer]) -> dict[Viewer, Event]:
    ids = [viewer.player_id for viewer in viewers if viewer.player_id]
    players = {player.id: player for player in rows.select(Player, f"id {rows.ANY}", ids)}
    reader = BoardReader(board)
    reader.read_standings([*players.values()])
    reader.read_games([player for player in players.values() if not is_public(player)])
    template, path = get_template("leaderboards/standings.html"), board.get_absolute_url()
    messages: dict[Viewer, Event] = {}
    for viewer in viewers:
        player = players.get(viewer.player_id or "")
        page = reader.page(min(viewer.page, reader.pages), player)
        context = {"board": board, "page": page, "visitor": player, "path": path}
        html = template.render(context | {"is_open": True, "replays": False})
        messages[viewer] = {"type": "board", "version": page.version, "html": html}
    return messages


_batches = Batcher(messages_for, most=500)


class BoardSocket(PlayerSocket):
    """Anyone may watch. A player's messages have their own row too."""

    async def admit(self) -> bool:
        query = QueryDict(self.scope["query_string"])
        try:
            page = page_number(query.get("page", "1"))
            self._version = int(query.get("version", "0"))  # That the viewer has.
            board = Board.named(self.scope["url_route"]["kwargs"]["name"])
        except (Refusal, ValueError):
            return False
        is_player = await super().admit()
        self._viewer = Viewer(board, page, self.player_id if is_player else None)
        self._latest, self._is_due, self._free_at = self._version, False, 0.0
        return True

    def admits(self, player: Player) -> bool:
        return True

    def limits(self) -> list[SocketLimit]:
        return VisitorSocket.limits(self)

    async def opened(self) -> None:
        self.follow(board_events, self._viewer.board.name, self._heard, self._version)

    async def answer(self, frames: list[Frame]) -> None:
        for frame in frames:
            if read(frame) == _PING:
                await self.say({"type": "pong"})

    def _heard(self, event: Event) -> None:
        self._latest = event["version"]
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_at(self._free_at, self.later, self._push)

    async def _push(self) -> None:
        # Every viewer's period ends at the same moment, so that they share a batch.
        now = asyncio.get_running_loop().time()
        self._is_due, self._free_at = False, (round(now, 1) // PUSH_SECONDS + 1) * PUSH_SECONDS
        if self._latest > self._version:
            message = await _batches.ask(self._viewer)
            self._version = message["version"]
            await self.say(message)

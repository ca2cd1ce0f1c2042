"""The game socket. docs/api.md describes its messages."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, cast
from urllib.parse import parse_qs

from django.utils import timezone

from games.live.batches import Batcher
from games.live.events import Event
from games.live.heartbeat import heartbeat
from games.live.sockets import Frame
from games.live.threads import in_background, in_thread
from games.play.effort import Effort
from games.play.endings import follow_up
from games.play.events import progress, progress_of
from games.play.journal import Commit, Row, journal
from games.play.messages import Ask, Malformed, Other, Play, Ready, read, reject
from games.play.models import Game
from games.play.modes import SocketExtension
from games.play.playthrough import Playthrough
from games.play.referee import Referee
from games.play.services import find_game, heights_of, start_clock
from games.players.models import Player
from games.players.sockets import PlayerSocket

# Types of message that higher apps answer, in the socket's own order: moves wait behind them.
handlers: dict[str, Callable[["GameSocket", dict[str, Any]], Awaitable[None]]] = {}


class GameSocket(PlayerSocket):
    playthrough: Playthrough
    unanswered = heartbeat.unanswered

    def __init__(self) -> None:
        self.extension: SocketExtension | None = None
        self.referee = Referee()
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def game(self) -> Game:
        return self.playthrough.game

    async def admit(self) -> bool:
        await heartbeat.wait_for(time.time())
        if not await super().admit():
            return False
        self.follow(progress, self.game.id, self._heard, self.game.version)
        self.on_close(self._set_alarm, None)
        return True

    def admits(self, player: Player) -> bool:
        if game := find_game(player.id, self.scope["url_route"]["kwargs"]["id"]):
            self.playthrough = Playthrough(game)
        return game is not None

    async def opened(self) -> None:
        if self.game.opens_when_seen:
            await in_thread(self._start_clock)
        await self._send_state()
        if extend := self.game.mode.extend_socket:
            self.extension = extend(self)
            await self.extension.opened()

    def _start_clock(self) -> None:
        while not start_clock(self.game):
            self.playthrough.catch_up()

    async def answer(self, frames: list[Frame]) -> None:
        await heartbeat.wait_for(frames[-1].at)
        for kind, messages in groupby((read(frame, handlers) for frame in frames), type):
            if kind is Play:
                await self._play(cast("list[Play]", list(messages)))
                continue
            for message in messages:
                match message:
                    case Malformed(seq, detail):
                        await self.say(reject(seq, "malformed", detail))
                    case Ready(ready=ready) if self.extension:
                        await self.extension.ready(ready)
                    case Ask(type="ping"):
                        await self.say({"type": "pong"})
                    case Ask(type="sync"):
                        await self._start_over()
                    case Ask(type="resign"):
                        await self._resign()
                    case Other(name, fields):
                        await handlers[name](self, fields)

    async def _play(self, plays: list[Play]) -> None:
        """Answers moves once the database agrees with the position that they were judged on."""
        await journal.is_open.wait()
        while True:
            playthrough, referee = self.playthrough, replace(self.referee)
            game, answers, moves = playthrough.game, [], []
            for play in plays:
                seq = game.seq
                answers.append(referee.judge(playthrough, play))
                if game.seq > seq:
                    moves.append((game.id, game.seq, str(play.move), playthrough.last_ms))
                    if self.extension:  # Only a race has anyone to show this to.
                        stuck, effort = answers[-1]["status"] == "stuck", Effort.read(game.effort)
                        game.effort = str(effort.after(game.rules, playthrough.history, stuck))
            if moves:
                game.heights = heights_of(playthrough.history.position)
                if await self._commit(moves):
                    break
            elif not await in_thread(playthrough.catch_up):
                break
            await self._send_state()
        self.referee = referee
        for answer in answers:
            await self.say(answer)

    async def _resign(self) -> None:
        self.referee = Referee()
        while self.game.ended_at is None:
            self.game.ended_at = self.game.stops_at(timezone.now())
            await self._commit([])
        await self._send_state()

    async def _commit(self, moves: list[Row]) -> bool:
        """Stores the game as it is in memory. If it has changed elsewhere, reloads it instead."""
        game = self.game
        if not await journal.ask(Commit(game, moves)):
            self.playthrough = await in_thread(Playthrough.load, game.id)
            return False
        game.version += 1
        progress.publish(game.id, progress_of(game))
        if game.ended_at:
            in_background(_follow_up(game.id))
        return True

    async def _start_over(self) -> None:
        self.referee = Referee()
        await in_thread(self.playthrough.catch_up)
        await self._send_state()

    def _heard(self, event: Event) -> None:
        if event["version"] > self.game.version:
            self.later(partial(self.catch_up, event["version"]))

    async def catch_up(self, version: int) -> None:
        """Sends a `state` if anything but this socket has brought the game to this version."""
        if version > self.game.version and await in_thread(self.playthrough.catch_up):
            await self._send_state()

    async def _send_state(self) -> None:
        with_steps = parse_qs(self.scope["query_string"]).get(b"steps") == [b"true"]
        state = self.playthrough.state(timezone.now(), with_steps)
        await self.say(state)
        self._set_alarm(state["starts_in_ms"])

    async def _count_down(self) -> None:
        if not heartbeat.is_good_at(time.time()):  # An outage may have put the start off.
            await heartbeat.wait_for(time.time())
            await in_thread(self.playthrough.catch_up)
        await self._send_state()

    def _set_alarm(self, starts_in_ms: int | None) -> None:
        """Nothing is stored when a countdown runs out, so each socket watches the time itself."""
        if self._alarm:
            self._alarm.cancel()
        if starts_in_ms is not None:
            loop = asyncio.get_running_loop()
            self._alarm = loop.call_later((starts_in_ms + 2) / 1000, self.later, self._count_down)


async def _follow_up(game_id: str) -> None:
    await heartbeat.wait_until_judged(timezone.now())  # Or its race could not be ranked yet.
    await _follow_ups.ask(game_id)


def _follow_up_all(game_ids: Sequence[str]) -> Sequence[str]:
    follow_up(list(game_ids))
    return game_ids


_follow_ups = Batcher(_follow_up_all, most=100)

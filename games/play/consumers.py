"""The game socket. docs/api.md describes its messages."""

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Protocol, cast

from django.utils import timezone

from games.live.feeds import News
from games.live.heartbeat import heartbeat
from games.live.sockets import Frame
from games.live.threads import in_thread
from games.play.journal import Entry, journal
from games.play.messages import Ask, Malformed, Play, Ready, read, reject
from games.play.models import Game
from games.play.news import news_of, progress
from games.play.playthrough import Playthrough
from games.play.referee import Referee
from games.play.services import end_games, heights_of, start_clock
from games.players.sockets import PlayerSocket


class Companion(Protocol):
    """What a mode adds to the socket of its games. Both calls run in the socket's own order."""

    async def opened(self) -> None:
        """The first `state` has been sent."""

    async def ready(self, ready: bool) -> None: ...


class GameSocket(PlayerSocket):
    held: Playthrough
    unanswered = heartbeat.unanswered

    def __init__(self, companions: Mapping[str, Callable[["GameSocket"], Companion]]) -> None:
        """`companions` are by the kind of game."""
        self.companions = companions
        self.companion: Companion | None = None
        self.referee = Referee()
        self._alarm: asyncio.TimerHandle | None = None

    async def admit(self) -> bool:
        player = await self.identify()
        await heartbeat.wait_for(time.time())
        games = Game.objects.filter(id=self.scope["url_route"]["kwargs"]["id"], player=player)
        if not player or not (game := await in_thread(games.first)):
            return False
        self.held = await in_thread(Playthrough, game)
        self.follow(progress, game.id, self._heard, game.version)
        self.on_close(self._set_alarm, None)
        return True

    async def opened(self) -> None:
        if self.held.game.opens_when_seen:
            await in_thread(start_clock, self.held.game.id)
            await in_thread(self.held.catch_up)
        await self._send_state()
        if companion := self.companions.get(self.held.game.kind):
            self.companion = companion(self)
            await self.companion.opened()

    async def answer(self, frames: list[Frame]) -> None:
        await heartbeat.wait_for(frames[-1].at)
        for kind, messages in groupby(map(read, frames), type):
            if kind is Play:
                await self._play(cast("list[Play]", list(messages)))
                continue
            for message in messages:
                match message:
                    case Malformed(seq, detail):
                        await self.say(reject(seq, "malformed", detail))
                    case Ready(ready=ready) if self.companion:
                        await self.companion.ready(ready)
                    case Ask(type="ping"):
                        await self.say({"type": "pong"})
                    case Ask(type="sync"):
                        await self._sync()
                    case Ask(type="resign"):
                        await in_thread(end_games, [self.held.game.id], timezone.now())
                        await self._sync()

    async def _play(self, plays: list[Play]) -> None:
        """Answers moves once the database agrees with the position that they were judged on."""
        while True:
            held, referee = self.held, replace(self.referee)
            game, answers, moves = held.game, [], []
            for play in plays:
                seq = game.seq
                answers.append(referee.judge(held, play))
                if game.seq > seq:
                    moves.append((game.id, game.seq, str(play.move), held.last_ms))
            if not moves:
                if not await in_thread(held.catch_up):
                    break
            else:
                game.heights = heights_of(held.history.position)
                if await journal.ask(Entry(game, moves)):
                    game.version += 1
                    progress.publish(game.id, news_of(game))
                    break
                self.held = await in_thread(Playthrough.load, game.id)
            await self._send_state()
        self.referee = referee
        for answer in answers:
            await self.say(answer)

    async def _sync(self) -> None:
        self.referee = Referee()
        await in_thread(self.held.catch_up)
        await self._send_state()

    def _heard(self, news: News) -> None:
        if news["version"] > self.held.game.version:
            self.later(partial(self.catch_up, news["version"]))

    async def catch_up(self, version: int) -> None:
        """Sends a `state` if anything but this socket has brought the game to this version."""
        if version > self.held.game.version and await in_thread(self.held.catch_up):
            await self._send_state()

    async def _send_state(self) -> None:
        state = self.held.state(timezone.now())
        await self.say(state)
        self._set_alarm(state["starts_in_ms"])

    async def _count_down(self) -> None:
        if not heartbeat.is_good_at(time.time()):  # An outage may have put the start off.
            await heartbeat.wait_for(time.time())
            await in_thread(self.held.catch_up)
        await self._send_state()

    def _set_alarm(self, starts_in_ms: int | None) -> None:
        """Nothing is stored when a countdown runs out, so each socket watches the time itself."""
        if self._alarm:
            self._alarm.cancel()
        if starts_in_ms is not None:
            loop = asyncio.get_running_loop()
            self._alarm = loop.call_later((starts_in_ms + 2) / 1000, self.later, self._count_down)

"""Tells one socket how a race is going: `race`, `rival` and `result`."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from games.cards.engine.rules import VARIANTS
from games.live.events import Event
from games.live.sockets import Socket
from games.live.threads import in_thread
from games.play.events import progress
from games.races.consumers.field import FieldCommentary
from games.races.events import races
from games.races.models import Race
from games.races.order import Standing
from games.races.roster import status_of
from games.races.runs import Run, RunKey, load_run


class Rival:
    __slots__ = ("name", "seat", "standing", "told")

    def __init__(self, seat: int, name: str) -> None:
        self.seat, self.name = seat, name
        self.standing = Standing(0)
        self.told = (0, False)

    def advance(self, standing: Standing) -> None:
        """The events of a game and of its race may overtake each other."""
        if (standing.moves, standing.over) >= (self.standing.moves, self.standing.over):
            self.standing = standing


class Commentary:
    """After its first reading of the race, it makes no query."""

    def __init__(self, socket: Socket, race_id: str, own_seat: int | None = None) -> None:
        self.socket, self.race_id, self.own_seat = socket, race_id, own_seat
        self._rivals: dict[int, Rival] = {}
        self._cards = 0
        self._version = -1
        self._is_over = False
        self._ghosts: dict[Rival, Run] = {}
        self._alarms: dict[Rival, asyncio.TimerHandle] = {}

    async def begin(self, on_change: Callable[[Event], Awaitable[None]]) -> None:
        """Gives `on_change` the race's event now, and each later one in the socket's order."""

        async def if_later(event: Event) -> None:
            if event["version"] > self._version:
                self._version = event["version"]
                await on_change(event)

        def heard(event: Event) -> None:
            self.socket.later(partial(if_later, event))

        self.socket.follow(races, self.race_id, heard, self._version)
        for event in (await in_thread(races.fetch, [self.race_id])).values():
            await if_later(event)
        self.socket.follow(races, self.race_id, heard, self._version)  # It is that far now.

    async def tell(self, event: Event) -> None:
        race, seats = event["summary"], event["seats"]
        is_over = race["status"] in ("finished", "aborted")
        self._cards = VARIANTS[race["variant"]].cards
        if all(seat["number"] != self.own_seat for seat in seats):
            self.own_seat = None
        for seat in seats:
            if event["starts_at"] and seat["number"] != self.own_seat:
                if seat["number"] not in self._rivals:
                    await self._add_rival(seat, follow=not is_over)
                self._rivals[seat["number"]].advance(Standing(*seat["standing"]))
        self._stop_ghosts()
        for ghost, run in () if is_over else self._ghosts.items():
            self._step_ghost(ghost, run, event["starts_at"], event["resumes_at"] or 0)
        await self._tell_progress()
        await self.socket.say({"type": "race", "you": self.own_seat, **race})
        if race["status"] == "finished" and not self._is_over:
            ranked = sorted(race["players"], key=lambda player: player["rank"])
            await self.socket.say({"type": "result", "players": ranked})
        self._is_over = is_over

    async def _add_rival(self, seat: dict[str, Any], follow: bool) -> None:
        rival = self._rivals[seat["number"]] = Rival(seat["number"], seat["name"])
        if follow and seat["game"]:
            game_id, version = seat["game"]
            self.socket.follow(progress, game_id, partial(self._heard, rival), version)
        elif follow:
            self._ghosts[rival] = await in_thread(load_run, RunKey(*seat["run"]))
            self.socket.on_close(self._stop_ghosts)

    def _heard(self, rival: Rival, game: Event) -> None:
        rival.advance(Standing(game["score"], 0, 0, game["moves"], game["heights"], game["over"]))
        self.socket.later(self._tell_progress)

    def _step_ghost(self, ghost: Rival, run: Run, starts_at: float, resumes_at: float) -> None:
        """Tells its progress so far, and sets an alarm for its next move."""
        ms = int(1000 * (max(time.time(), resumes_at) - starts_at))
        ghost.advance(run.at(ms))
        self.socket.later(self._tell_progress)
        if (due_ms := run.next_after(ms)) is not None:
            wait = starts_at + (due_ms + 1) / 1000 - time.time()
            again = partial(self._step_ghost, ghost, run, starts_at, resumes_at)
            self._alarms[ghost] = asyncio.get_running_loop().call_later(wait, again)

    def _stop_ghosts(self) -> None:
        for alarm in self._alarms.values():
            alarm.cancel()

    async def _tell_progress(self) -> None:
        for rival in self._rivals.values():
            score, _, _, moves, heights, over = rival.standing
            if (moves, over) != rival.told and not self._is_over:
                rival.told = moves, over
                await self.socket.say(
                    {
                        "type": "rival",
                        "seat": rival.seat,
                        "name": rival.name,
                        "score": score,
                        "moves": moves,
                        "heights": [int(height) for height in heights.split()],
                        "status": status_of(score, over, self._cards),
                    }
                )


def commentary_for(
    socket: Socket, race_id: str, kind: str, own_seat: int | None = None
) -> Commentary | FieldCommentary:
    commentary = FieldCommentary if kind == Race.Kind.ROUND else Commentary
    return commentary(socket, race_id, own_seat)

"""Tells one socket how a race is going: `race`, `rival` and `result`."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from django.utils import timezone

from games.live.batches import Batcher
from games.live.feeds import News
from games.live.sockets import Socket
from games.live.threads import in_thread
from games.play.news import progress
from games.races.models import Race, Seat
from games.races.news import races
from games.races.order import Standing
from games.races.roster import NO_SUCH_RACE, Roster, status_of
from games.races.runs import Run, run_of
from games.web.refusals import NotFound


def _load(ids: Sequence[str]) -> list[Roster | Exception]:
    rosters = Roster.load_many({*ids}, timezone.now())
    return [rosters.get(id) or NotFound(NO_SUCH_RACE) for id in ids]


_rosters = Batcher(_load, most=40)


class Rival:
    __slots__ = ("name", "seat", "standing", "told")

    def __init__(self, seat: Seat) -> None:
        self.seat, self.name = seat.number, seat.name
        self.standing = Standing(0)
        self.told = (0, False)

    def advance(self, standing: Standing) -> None:
        """News and readings of the database may overtake each other."""
        if (standing.moves, standing.over) >= (self.standing.moves, self.standing.over):
            self.standing = standing


class Commentary:
    """A rival's move costs it no query."""

    def __init__(self, socket: Socket, race_id: str, own_seat: int | None = None) -> None:
        self.socket, self.race_id, self.own_seat = socket, race_id, own_seat
        self._rivals: dict[int, Rival] = {}
        self._cards = 0
        self._is_over = False
        self._ghost: tuple[Rival, Run] | None = None
        self._alarm: asyncio.TimerHandle | None = None

    async def begin(self, on_change: Callable[[], Awaitable[None]], version: int) -> None:
        """Runs `on_change` now, and as a job of the socket whenever the race changes."""
        self.socket.follow(races, self.race_id, lambda _: self.socket.later(on_change), version)
        await on_change()

    async def read(self) -> Roster:
        return await _rosters.ask(self.race_id)

    async def tell(self, roster: Roster) -> None:
        race = roster.race
        self._cards = race.rules.cards
        if all(seat.number != self.own_seat for seat in roster.seats):
            self.own_seat = None
        for seat, standing in roster.entries:
            if race.starts_at and seat.number != self.own_seat:
                if seat.number not in self._rivals:
                    await self._follow(roster, seat)
                self._rivals[seat.number].advance(standing)
        self._step(race)
        await self._tell_progress()
        await self.socket.say({"type": "race", "you": self.own_seat, **roster.summary()})
        if race.has_result and not self._is_over:
            await self.socket.say({"type": "result", "players": roster.result()})
        self._is_over = race.finished_at is not None

    async def _follow(self, roster: Roster, seat: Seat) -> None:
        rival = self._rivals[seat.number] = Rival(seat)
        if roster.race.finished_at:
            return
        if seat.game:
            listener = partial(self._heard, rival)
            self.socket.follow(progress, seat.game.id, listener, seat.game.version)
        else:
            self._ghost = rival, await in_thread(run_of, roster.race, seat)
            self.socket.on_close(self._stop_stepping)

    def _heard(self, rival: Rival, news: News) -> None:
        rival.advance(Standing(news["score"], 0, 0, news["moves"], news["heights"], news["over"]))
        self.socket.later(self._tell_progress)

    def _step(self, race: Race) -> None:
        """Tells a ghost's progress so far, and sets an alarm for its next move."""
        self._stop_stepping()
        if not (self._ghost and race.starts_at) or race.finished_at:
            return
        (ghost, run), now = self._ghost, timezone.now()
        ghost.advance(run.at(race.clock_ms(now)))
        self.socket.later(self._tell_progress)
        if (due_ms := run.next_after(race.clock_ms(now))) is not None:
            wait = (race.starts_at - now).total_seconds() + (due_ms + 1) / 1000
            self._alarm = asyncio.get_running_loop().call_later(wait, self._step, race)

    def _stop_stepping(self) -> None:
        if self._alarm:
            self._alarm.cancel()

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

"""How a round is going, at a cost to each socket that does not grow with the field.

A process keeps one `Field` for each round that its sockets follow. Once a second that reads every
racer's figures in one query and ranks them, and each socket is told only its own part.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

import orjson
from django.utils import timezone

from games.cards.engine.rules import VARIANTS
from games.live.events import Event
from games.live.sockets import Socket
from games.live.threads import in_thread, repeat
from games.races.events import races
from games.races.models import OFFLINE_AFTER
from games.races.order import Standing, in_order
from games.races.roster import figures_of
from games.races.runs import RunKey, load_run
from games.web import rows

READ_SECONDS = 1
WHOLE_FIELD = 8  # A racer is shown all of a field no larger than this.
LEADERS = 3
ON_SCREEN = 30
# Sockets are told a few at a time, so that moves are answered in between.
TOLD_AT_ONCE, TELLING_GAP_SECONDS = 20, 0.02

Row = dict[str, Any]  # As one of the `players` of a race, with its `place`.

_FIGURES = """
    SELECT number, heard_at <= %s, cut_off, ended_at IS NOT NULL,
        score, score_ms, score_moves, seq, heights
    FROM races_seat JOIN play_game ON play_game.id = game_id WHERE race_id = %s
"""


class Field:
    _by_race: ClassVar[dict[str, "Field"]] = {}

    def __init__(self, race_id: str) -> None:
        self.race_id = race_id
        self.event: Event = {"version": -1}
        self.rows: list[Row] = []  # Best first.
        self.standings = ""  # The frame for spectators.
        self._index_of: dict[int, int] = {}  # In `rows`, by seat.
        self._listeners: set[FieldCommentary] = set()
        self._first_reading = asyncio.Lock()
        self._reader = asyncio.create_task(repeat(self._read, READ_SECONDS))
        races.follow(race_id, self._heard, -1)

    @classmethod
    async def join(cls, race_id: str, listener: "FieldCommentary") -> "Field":
        """Follows a round until the listener's socket closes."""
        field = cls._by_race[race_id] = cls._by_race.get(race_id) or cls(race_id)
        field._listeners.add(listener)
        listener.socket.on_close(field._leave, listener)
        async with field._first_reading:
            if not field.rows:
                for event in (await in_thread(races.fetch, [race_id])).values():
                    field._heard(event)
                    races.deliver(race_id, event)  # So that it is not read back again.
        return field

    def _leave(self, listener: "FieldCommentary") -> None:
        self._listeners.remove(listener)
        if not self._listeners:
            del self._by_race[self.race_id]
            races.unfollow(self.race_id, self._heard)
            self._reader.cancel()

    @property
    def is_over(self) -> bool:
        return self.event["summary"]["status"] in ("finished", "aborted")

    def shown_to(self, seat: int | None) -> list[Row]:
        """To a racer: the leaders, their neighbours and themselves. To anyone else: a screenful."""
        if seat not in self._index_of or len(self.rows) <= WHOLE_FIELD:
            return self.rows[:ON_SCREEN]
        own = self._index_of[seat]
        return self.rows[:LEADERS] + self.rows[max(own - 1, LEADERS) : own + 2]

    def _heard(self, event: Event) -> None:
        if event["version"] > self.event["version"]:
            self.event = event
            standings = [Standing(*seat["standing"]) for seat in event["seats"]]
            self._show(_placed(event["summary"]["players"], standings))
            for listener in self._listeners:
                listener.nudge()

    async def _read(self) -> None:
        if not self.rows or self.is_over:
            return
        event = self.event
        placed = await in_thread(_read_rows, event)
        if event is not self.event or placed == self.rows:
            return
        self._show(placed)
        for count, listener in enumerate(list(self._listeners), 1):
            listener.nudge()
            if count % TOLD_AT_ONCE == 0:
                await asyncio.sleep(TELLING_GAP_SECONDS)

    def _show(self, placed: list[Row]) -> None:
        self.rows = placed
        self._index_of = {row["seat"]: index for index, row in enumerate(placed)}
        counts = {"field": len(placed), "won": sum(row["status"] == "won" for row in placed)}
        frame = {"type": "standings", **counts, "players": self.shown_to(None)}
        self.standings = orjson.dumps(frame).decode()


def _placed(players: list[Row], standings: list[Standing]) -> list[Row]:
    return [players[index] | {"place": place} for index, place in in_order(standings)]


def _read_rows(event: Event) -> list[Row]:
    """The event's players, as they stand now."""
    race = event["summary"]
    cards = VARIANTS[race["variant"]].cards
    read = rows.fetch(_FIGURES, timezone.now() - OFFLINE_AFTER, race["id"])
    stored = {number: rest for number, *rest in read}
    clock_ms = int(1000 * (max(time.time(), event["resumes_at"] or 0) - event["starts_at"]))
    players, standings = [], []
    for seat, player in zip(event["seats"], race["players"], strict=True):
        standing, presence = Standing(*seat["standing"]), {}
        if not seat["game"]:
            standing = load_run(RunKey(*seat["run"])).at(clock_ms)
        elif seat["number"] in stored:
            offline, cut_off, over, *figures = stored[seat["number"]]
            standing = Standing._make([*figures, bool(over)])
            presence = {"offline": bool(offline) and not over, "cut_off": cut_off or None}
        players.append(player | presence | figures_of(standing, cards))
        standings.append(standing)
    return _placed(players, standings)


class FieldCommentary:
    """Does for a socket of a round what `Commentary` does for one of any other race."""

    def __init__(self, socket: Socket, race_id: str, own_seat: int | None = None) -> None:
        self.socket, self.race_id, self.own_seat = socket, race_id, own_seat
        self._field: Field | None = None
        self._version = -1
        self._told: dict[int, Row] = {}  # By seat, best first.
        self._told_standings = ""
        self._is_nudged = self._is_over = False

    async def begin(self, on_change: Callable[[Event], Awaitable[None]]) -> None:
        self._on_change = on_change
        self._field = await Field.join(self.race_id, self)
        await self._catch_up()

    def nudge(self) -> None:
        """A socket that has fallen behind is told only the latest."""
        if not self._is_nudged:
            self._is_nudged = True
            self.socket.later(self._catch_up)

    async def _catch_up(self) -> None:
        self._is_nudged = False
        if not (field := self._field) or not field.rows:
            return
        if field.event["version"] > self._version:
            self._version = field.event["version"]
            await self._on_change(field.event)
        elif not self._is_over:
            await self._tell_progress(field)

    async def tell(self, event: Event) -> None:
        assert self._field is not None
        field, race = self._field, as_of_now(event)
        if event is not field.event:  # A later one has come, and its rows with it.
            return
        is_first = not self._told
        if not (is_first or self._is_over):
            await self._tell_progress(field)
        shown = field.shown_to(self.own_seat)
        self._told = {row["seat"]: row for row in shown}
        await self.socket.say({"type": "race", "you": self.own_seat, **race, "players": shown})
        if race["status"] == "finished" and not self._is_over:
            place = self._told[self.own_seat]["rank"] if self.own_seat in self._told else None
            result = {"players": shown, "field": race["field"], "place": place}
            await self.socket.say({"type": "result", **result})
        self._is_over = race["status"] in ("finished", "aborted")
        if is_first and self.own_seat and not self._is_over:
            # A program need know only `rival`, so the moves that it missed come that way too.
            self._told = {row["seat"]: row for row in shown if not row["moves"]}
            await self._tell_progress(field)

    async def _tell_progress(self, field: Field) -> None:
        if self.own_seat is None:
            if field.standings != self._told_standings:
                self._told_standings = field.standings
                await self.socket.send(field.standings)
            return
        told, shown = self._told, {row["seat"]: row for row in field.shown_to(self.own_seat)}
        self._told, size = shown, len(field.rows)
        for seat, row in shown.items():
            if seat != self.own_seat and row != told.get(seat):
                await self.socket.say({"type": "rival", **row, "field": size})
        own = shown.get(self.own_seat)
        if own and (own != told.get(self.own_seat) or list(shown) != list(told)):
            whose = {"you": True, "shown": list(shown)}
            await self.socket.say({"type": "rival", **own, "field": size, **whose})


def as_of_now(event: Event) -> Row:
    """The event's summary, with its times counted again: a socket may join long after it."""
    race: Row = event["summary"]
    if race["status"] not in ("countdown", "playing"):
        return race
    passed = max(int(1000 * (time.time() - event["at"])), 0)
    starts_in = max((race["starts_in_ms"] or 0) - passed, 0)
    paused = max(race["paused_ms"] - passed, 0)
    is_counting_down = starts_in > paused
    return race | {
        "status": "countdown" if is_counting_down else "playing",
        "starts_in_ms": starts_in if is_counting_down else None,
        "closes_in_ms": max(race["closes_in_ms"] - passed, 0),
        "paused_ms": paused,
    }

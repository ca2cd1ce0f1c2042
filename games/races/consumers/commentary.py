"""Tells one socket how a race is going: `race`, `rival`, `standings`, `reaction` and `result`."""

import time
from functools import partial

from games.live.events import Event
from games.live.sockets import Socket
from games.play.effort import Effort
from games.races.consumers.field import Row, Snapshot
from games.races.consumers.reactions import reactions

_OF_A_RIVAL = "seat", "name", "score", "moves", "heights", "status", *Effort._fields


class Commentary:
    def __init__(self, socket: Socket, race_id: str, own_seat: int | None = None) -> None:
        self.socket, self.own_seat = socket, own_seat
        self._event: Event | None = None
        self._told: dict[int, Row] = {}  # By seat, in the order shown.
        self._told_standings = ""
        self._is_over = False
        self._now: Snapshot | None = None
        socket.follow(reactions, race_id, lambda e: socket.later(partial(self._pass_on, e)), 0)

    async def _pass_on(self, event: Event) -> None:
        """In a large round, only the reactions of those who are in sight."""
        now, own = self._now, self.own_seat
        in_sight = {row["seat"] for row in now.shown_to(own)} if now and now.is_round else None
        for said, barred in event["said"]:
            seat = said["seat"]  # None, from the last race, is for no spectator: their own is None.
            if own not in (seat, *barred) and (in_sight is None or seat in in_sight):
                await self.socket.say({"type": "reaction", **said})

    async def tell(self, now: Snapshot) -> None:
        self._now = now
        if self.own_seat not in now.index_of:
            self.own_seat = None
        is_first, is_new = self._event is None, now.event is not self._event
        self._event, shown = now.event, now.shown_to(self.own_seat)
        if not (is_first or self._is_over):
            await self._tell_progress(now)
        if is_new:
            race = _as_of_now(now.event)
            players = shown if now.is_round else race["players"]
            await self.socket.say(
                {"type": "race", "you": self.own_seat, **race, "players": players}
            )
            if race["status"] == "finished" and not self._is_over:
                await self.socket.say({"type": "result", **self._result(now, shown)})
        self._is_over = now.is_over
        if is_first and not now.is_over:
            # A program need know only `rival`, so the moves that it missed come that way too.
            self._told = {row["seat"]: row for row in shown if not row["moves"]}
            await self._tell_progress(now)

    def _result(self, now: Snapshot, shown: list[Row]) -> Row:
        result: Row = {"players": sorted(shown, key=lambda row: row["rank"])}
        if now.is_round:
            place = next((row["rank"] for row in shown if row["seat"] == self.own_seat), None)
            result |= {"field": len(now.rows), "place": place}
        return result

    async def _tell_progress(self, now: Snapshot) -> None:
        if now.is_round and self.own_seat is None:
            if now.for_spectators != self._told_standings:
                self._told_standings = now.for_spectators
                await self.socket.send(now.for_spectators)
            return
        told, shown = self._told, {row["seat"]: row for row in now.shown_to(self.own_seat)}
        self._told, size = shown, {"field": len(now.rows)}
        for seat, row in shown.items():
            if seat == self.own_seat or row == told.get(seat):
                continue
            if now.is_round:
                await self.socket.say({"type": "rival", **row, **size})
            elif _progress(row) != _progress(told.get(seat)):
                await self.socket.say({"type": "rival", **{key: row[key] for key in _OF_A_RIVAL}})
        own = shown.get(self.own_seat or 0)
        if own and not now.is_round and own["rows"] != told.get(own["seat"], {"rows": 0})["rows"]:
            await self.socket.say({"type": "rows", "rows": own["rows"]})
        elif own and now.is_round and (own != told.get(own["seat"]) or list(shown) != list(told)):
            await self.socket.say({"type": "rival", **own, **size, "you": True, "shown": [*shown]})


def _progress(row: Row | None) -> tuple[int, bool]:
    return (row["moves"], row["status"] in ("won", "ended")) if row else (0, False)


def _as_of_now(event: Event) -> Row:
    """The event's summary, with its times counted again: a socket may join long after it."""
    race: Row = event["summary"]
    if race["status"] not in ("countdown", "playing"):
        return race
    passed = max(int(1000 * (time.time() - event["at"])), 0)
    times = "starts_in_ms", "first_move_in_ms", "closes_in_ms", "paused_ms"
    left = {name: max((race[name] or 0) - passed, 0) for name in times}
    gone_by = {name: None for name in times[:2] if left[name] <= left["paused_ms"]}
    return (
        race | left | gone_by | {"status": "playing" if "starts_in_ms" in gone_by else "countdown"}
    )

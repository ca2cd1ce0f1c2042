"""How everyone in a race stands. A process keeps one `Field` for all its sockets on that race.

In a round it reads every racer's figures once a second. In any other race it follows the games'
own events, so a move costs no query.
"""

import time
from functools import cached_property, partial
from typing import Any

import orjson
from django.utils import timezone

from games.cards.engine.rules import VARIANTS
from games.live.audience import Audience
from games.live.events import Event, Listener, bus
from games.live.heartbeat import heartbeat
from games.live.threads import in_background, in_thread
from games.play.events import progress
from games.races.events import races
from games.races.models import OFFLINE_AFTER, Race, Seat
from games.races.order import Standing, in_order
from games.races.roster import figures_of
from games.races.runs import Run, RunKey, load_run
from games.races.services.lifecycle import advance

ROUND_SECONDS = 1
GHOST_SECONDS = 0.25
WHOLE_FIELD = 8  # A racer is shown all of a field no larger than this.
LEADERS = 3
ON_SCREEN = 30

Row = dict[str, Any]  # As one of the `players` of a race.


class Snapshot:
    """A race's latest event, with its `rows` as they stand now. A round's are best first."""

    def __init__(self, event: Event, rows: list[Row]) -> None:
        self.event, self.rows = event, rows
        self.is_round = event["summary"]["kind"] == Race.Kind.ROUND
        self.is_over = event["summary"]["status"] in ("finished", "aborted")
        self.index_of = {row["seat"]: index for index, row in enumerate(rows)}
        self.game_versions = {s["number"]: s["game"][1] for s in event["seats"] if s["game"]}

    def shown_to(self, seat: int | None) -> list[Row]:
        """To a racer: the leaders, their neighbours and themselves. To anyone else: a screenful."""
        if seat not in self.index_of or len(self.rows) <= WHOLE_FIELD:
            return self.rows[:ON_SCREEN]
        own = self.index_of[seat]
        return self.rows[:LEADERS] + self.rows[max(own - 1, LEADERS) : own + 2]

    @cached_property
    def for_spectators(self) -> str:
        counts = {"field": len(self.rows), "won": sum(row["status"] == "won" for row in self.rows)}
        return orjson.dumps(
            {"type": "standings", **counts, "players": self.shown_to(None)}
        ).decode()


class Field(Audience[Snapshot]):
    feed = races
    rest_seconds = 0  # Events have been merged already.

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._followed: dict[str, Listener] = {}  # By game.
        self._latest: dict[int, Standing] = {}  # By seat, like the next two.
        self._causes: dict[int, Row] = {}
        self._runs: dict[int, Run] = {}
        self._decided: int | None = None  # The version at which the race was last asked to finish.

    async def read(self) -> Snapshot | None:
        if "summary" not in self.event and (unsent := bus.waiting.get((races.name, self.key))):
            self.heard(unsent)
        if "summary" not in (known := self.event):  # So far only its version is known.
            for fetched in (await in_thread(races.fetch, [self.key])).values():
                races.deliver(self.key, fetched)  # So that it is not read back again.
                self.event = fetched if self.event is known else self.event
        if "summary" not in self.event:
            return None
        event, last = self.event, self.reading
        race, self.poll_seconds = event["summary"], None
        standings = [Standing(*seat["standing"]) for seat in event["seats"]]
        rows = race["players"]
        if race["status"] in ("countdown", "playing"):
            await self._catch_up(event)
            standings = [*map(self._later, event["seats"], standings)]
            cards = VARIANTS[race["variant"]].cards
            rows = [
                row | self._causes.get(row["seat"], {}) | figures_of(standing, cards)
                for row, standing in zip(rows, standings, strict=True)
            ]
            self._finish_if_decided(event, standings)
        if race["kind"] == Race.Kind.ROUND:
            places = in_order(standings)
            rows = [rows[index] | {"place": place} for index, place in places]
        return last if last and last.event is event and last.rows == rows else Snapshot(event, rows)

    def closed(self) -> None:
        for game_id, listener in self._followed.items():
            progress.unfollow(game_id, listener)

    async def _catch_up(self, event: Event) -> None:
        is_round = event["summary"]["kind"] == Race.Kind.ROUND
        clock_ms = int(1000 * (max(time.time(), event["resumes_at"] or 0) - event["starts_at"]))
        for seat in event["seats"]:
            number = seat["number"]
            if not seat["game"]:
                if number not in self._runs:
                    self._runs[number] = await in_thread(load_run, RunKey(*seat["run"]))
                self._latest[number] = self._runs[number].at(clock_ms)
                self.poll_seconds = GHOST_SECONDS
            elif not is_round and seat["game"][0] not in self._followed:
                game_id, version = seat["game"]
                self._followed[game_id] = partial(self._moved, number)
                progress.follow(game_id, self._followed[game_id], version)
        if is_round:
            self.poll_seconds = ROUND_SECONDS
            standings, self._causes = await in_thread(_read_round, self.key)
            self._latest |= standings

    def _moved(self, seat: int, game: Event) -> None:
        figures = game["moves"], game["heights"], game["effort"], game["over"]
        self._latest[seat] = Standing(game["score"], 0, 0, *figures)
        self.refresh()

    def _later(self, seat: Row, announced: Standing) -> Standing:
        """The events of a game and of its race may overtake each other."""
        latest = self._latest.get(seat["number"], announced)
        return max(announced, latest, key=lambda standing: (standing.moves, standing.over))

    def _finish_if_decided(self, event: Event, standings: list[Standing]) -> None:
        """Passing the last standing score finishes the race, though it ends no game."""
        scores = zip((seat["deciding_score"] for seat in event["seats"]), standings, strict=True)
        has_passed = any(score and standing.score >= score for score, standing in scores)
        if has_passed and self._decided != event["version"]:
            self._decided = event["version"]
            in_background(_advance(self.key))


async def _advance(race_id: str) -> None:
    await heartbeat.wait_until_judged(timezone.now())
    await in_thread(advance, race_id, timezone.now())


def _read_round(race_id: str) -> tuple[dict[int, Standing], dict[int, Row]]:
    """By seat: how each racer stands, and whether they are offline or have been cut off."""
    quiet, standings, causes = timezone.now() - OFFLINE_AFTER, {}, {}
    of_game = "ended_at", "score", "score_ms", "score_moves", "seq", "heights", "effort"
    seats = Seat.objects.filter(race=race_id, game__isnull=False)
    read = seats.values_list("number", "heard_at", "cut_off", *(f"game__{n}" for n in of_game))
    for number, heard_at, cut_off, ended_at, *figures in read:
        standings[number] = Standing(*figures)._replace(over=bool(ended_at))
        causes[number] = {"offline": heard_at <= quiet and not ended_at, "cut_off": cut_off or None}
    return standings, causes

"""A race as anyone may see it: names, figures and pile heights, never a card."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from games.play.models import MILLISECOND
from games.races.models import FIRST_MOVE_MS, Race, Seat
from games.races.order import Standing
from games.races.runs import standing_of
from games.web.refusals import NotFound

NO_SUCH_RACE = "There is no race at this link. Check that all of it was copied."


def status_of(score: int, over: bool, cards: int) -> str:
    return "won" if score == cards else "ended" if over else "playing"


@dataclass(frozen=True, slots=True)
class Roster:
    race: Race
    entries: list[tuple[Seat, Standing]]
    rematch: Race | None
    now: datetime

    @classmethod
    def load(cls, id: str, now: datetime) -> "Roster":
        if roster := cls.load_many([id], now).get(id):
            return roster
        raise NotFound(NO_SUCH_RACE)

    @classmethod
    def load_many(cls, ids: Collection[str], now: datetime) -> dict[str, "Roster"]:
        # The races are read first: if one is over, the games read after it are final.
        races = list(Race.objects.filter(id__in=ids))
        decided = [race.id for race in races if race.has_result]
        offers = Race.objects.filter(previous__in=decided, aborted="") if decided else ()
        rematches = {race.previous_id: race for race in offers}
        rosters = {race.id: cls(race, [], rematches.get(race.id), now) for race in races}
        seats = Seat.objects.filter(race__in=races).select_related("player", "game")
        for seat in seats.prefetch_related("recording__player").order_by("number"):
            roster = rosters[seat.race_id]
            seat.race = roster.race
            seat.hold(seat.game)
            roster.entries.append((seat, standing_of(roster.race, seat, now)))
        return rosters

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat, _ in self.entries]

    @property
    def ranked(self) -> list[tuple[Seat, Standing]]:
        return sorted(self.entries, key=lambda entry: entry[0].rank or 0)

    @property
    def has_room(self) -> bool:
        return self.race.is_waiting and len(self.entries) < self.race.size

    def seat_of(self, player: object) -> Seat | None:
        return next((seat for seat in self.seats if seat.player and seat.player == player), None)

    def summary(self) -> dict[str, Any]:
        race, status = self.race, self.race.status(self.now)
        clock_ms, running = race.clock_ms(self.now), status in ("countdown", "playing")
        paused_ms = (race.clock_time(self.now) - self.now) // MILLISECOND if running else 0
        first_move_due = running and race.has_first_move_limit and clock_ms < FIRST_MOVE_MS

        def time_to(ms: int) -> int:
            return max(ms - clock_ms, 0) + paused_ms

        return {
            "id": race.id,
            "status": status,
            "kind": race.kind,
            "variant": race.variant,
            "seats": race.size,
            "minutes": race.minutes,
            "undo": race.allows_undo,
            "rated": race.rated,
            "dealt": race.deal_id is not None,
            "starts_in_ms": time_to(0) if status == "countdown" else None,
            "first_move_in_ms": time_to(FIRST_MOVE_MS) if first_move_due else None,
            "closes_in_ms": time_to(race.minutes * 60_000) if running else None,
            "paused_ms": paused_ms,
            "unrated_for": "held" if race.rating_withheld else race.unrated_for or None,
            "aborted": race.aborted or None,
            "rematch": self.rematch and self.rematch.id,
            "players": [self._player(*entry) for entry in self.entries],
        }

    def result(self) -> list[dict[str, Any]]:
        return [self._player(*entry) for entry in self.ranked]

    def _player(self, seat: Seat, standing: Standing) -> dict[str, Any]:
        status = status_of(standing.score, standing.over, self.race.rules.cards)
        return {
            "seat": seat.number,
            "name": seat.name,
            "kind": seat.kind,
            "status": "waiting" if self.race.is_waiting else status,
            "ready": seat.ready,
            "offline": seat.offline,
            "cut_off": seat.cut_off or None,
            "score": standing.score,
            "seconds": standing.score_ms / 1000,
            "moves": standing.score_moves if seat.rank else standing.moves,
            "heights": [int(height) for height in standing.heights.split()],
            "rank": seat.rank,
            "rating_before": seat.rating_before,
            "rating_after": seat.rating_after,
        }

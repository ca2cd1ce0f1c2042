"""A race with its seats, and what anyone may see of it: names and figures, never a card."""

from datetime import datetime
from functools import cached_property
from typing import Any

from django.db import connection
from django.utils.translation import gettext, gettext_noop

from games.live.changes import save_changes
from games.play.effort import Effort
from games.play.models import MILLISECOND, Game
from games.players.models import Player
from games.races.models import OFFLINE_AFTER, Race, Seat
from games.races.names import told_apart
from games.races.order import Standing
from games.races.runs import key_of, standing_of
from games.web.refusals import NotFound

NO_SUCH_RACE = gettext_noop("There is no race at this link. Check that all of it was copied.")
_UNSEEN = {"due_at", "expires_at"}  # A change to these is nothing to tell the race's sockets.
_POLLED = {"done", "offline", "cut_off"}  # Nor, in a round, is a change to these of a seat.


def status_of(score: int, over: bool, cards: int) -> str:
    return "won" if score == cards else "ended" if over else "playing"


def figures_of(standing: Standing, cards: int) -> dict[str, Any]:
    return {
        "status": status_of(standing.score, standing.over, cards),
        "score": standing.score,
        "seconds": standing.score_ms / 1000,
        "moves": standing.moves,
        "heights": [int(height) for height in standing.heights.split()],
        **Effort.read(standing.effort)._asdict(),
    }


def _seconds(at: datetime | None) -> float | None:
    return at.timestamp() if at else None


class Roster:
    def __init__(self, race: Race, seats: list[Seat], now: datetime) -> None:
        self.race, self.seats, self.now = race, seats, now
        self._seats_read = len(seats)
        self._name_seats()

    @classmethod
    def load(cls, id: str, now: datetime, lock: bool = False) -> "Roster":
        """The lock is on the race and then its games, whose moves wait for it."""
        races = Race.objects.select_for_update(no_key=True) if lock else Race.objects
        try:  # The race is read first: if it is over, the games read after it are final.
            race = races.get(id=id)
        except Race.DoesNotExist:
            raise NotFound(gettext(NO_SUCH_RACE)) from None
        if lock and connection.features.has_select_for_update:
            games = Game.objects.filter(id__in=race.seats.values("game")).order_by("id")
            list(games.select_for_update(no_key=True).values_list("id"))
        return cls(race, list(race.seats.select_related("game", "player").order_by("number")), now)

    def save(self, announce: bool) -> bool:
        """Stores what has changed under the lock, and says whether sockets are to hear of it."""
        race = self.race
        unseen = _UNSEEN | _POLLED if race.is_round else _UNSEEN
        announce |= len(self.seats) != self._seats_read
        announce = announce or any(row.changes().keys() - unseen for row in [race, *self.seats])
        race.version += announce
        save_changes(self.seats)
        save_changes([race])
        self._name_seats()
        return announce

    def _name_seats(self) -> None:
        named = {seat: (seat.player.api_name, seat.mark) for seat in self.seats if seat.player}
        for seat, name in zip(named, told_apart([*named.values()]), strict=True):
            seat.alias = name

    @property
    def host(self) -> Seat | None:
        chosen = (seat for seat in self.racers if seat.number == self.race.host_seat)
        return next(chosen, next(iter(self.racers), None))

    def may_join(self, player: object) -> bool:
        """A rematch is for the players of the last race."""
        if not (last := self.race.previous_id):
            return True
        return isinstance(player, Player) and player.seats.filter(race=last).exists()

    @property
    def racers(self) -> list[Seat]:
        """The seats that are not ghosts."""
        return [seat for seat in self.seats if seat.game_id]

    @property
    def computers(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.level]

    @property
    def games(self) -> list[Game]:
        return [seat.game for seat in self.seats if seat.game]

    @property
    def standings(self) -> list[tuple[Seat, Standing]]:
        return [(seat, standing_of(self.race, seat, self.now)) for seat in self.seats]

    @cached_property
    def rematch(self) -> Race | None:
        if not self.race.has_result:
            return None
        return next(iter(Race.objects.filter(previous=self.race.id, aborted="")), None)

    @property
    def ranked(self) -> list[tuple[Seat, Standing]]:
        return sorted(self.standings, key=lambda each: each[0].rank or 0)

    @property
    def has_room(self) -> bool:
        return self.race.is_waiting and len(self.seats) < self.race.size

    def seat_of(self, player: object) -> Seat | None:
        return next((seat for seat in self.seats if seat.player and seat.player == player), None)

    def summary(self) -> dict[str, Any]:
        race, status = self.race, self.race.status(self.now)
        clock_ms, running = race.clock_ms(self.now), status in ("countdown", "playing")
        paused_ms = (race.clock_time(self.now) - self.now) // MILLISECOND if running else 0
        first_move_ms = race.first_move_ms or 0
        is_move_due = running and first_move_ms > max(clock_ms, 0)

        def time_to(ms: int) -> int:
            return max(ms - clock_ms, 0) + paused_ms

        return {
            "id": race.id,
            "status": status,
            "kind": race.kind,
            "variant": race.variant,
            "seats": race.size,
            "field": len(self.seats),
            "host": host.number if race.kind == Race.Kind.ROOM and (host := self.host) else None,
            "minutes": race.minutes,
            "undo": race.allows_undo,
            "show_cards": race.show_cards,
            "rated": race.rated,
            "dealt": race.deal_id is not None,
            "starts_in_ms": time_to(0) if status == "countdown" else None,
            "first_move_in_ms": time_to(first_move_ms) if is_move_due else None,
            "closes_in_ms": time_to(race.limit_ms) if running else None,
            "last_minute": running and race.closes_ms is not None,
            "paused_ms": paused_ms,
            "unrated_for": "held" if race.rating_withheld else race.unrated_for or None,
            "aborted": race.aborted or None,
            "rematch": self.rematch and self.rematch.id,
            "players": [self._player(*each) for each in self.standings],
        }

    def event(self) -> dict[str, Any]:
        """All that the race's sockets need, so that none reads it. Only `summary` is sent on."""
        race = self.race
        seats = [
            {
                "number": seat.number,
                "standing": list(standing),
                "deciding_score": seat.deciding_score,
                "game": seat.game and [seat.game.id, seat.game.version],
                "run": list(key_of(race, seat)) if race.deal_id and not seat.game_id else None,
            }
            for seat, standing in self.standings
        ]
        return {
            "version": race.version,
            "summary": self.summary(),
            "seats": seats,
            "at": _seconds(self.now),
            "called_at": _seconds(race.called_at),
            "starts_at": _seconds(race.starts_at),
            "resumes_at": _seconds(race.resumes_at),
        }

    def _is_offline(self, seat: Seat, standing: Standing) -> bool:
        if not self.race.is_round:
            return seat.offline
        # A round is not advanced just to store this.
        return not (seat.done or standing.over) and seat.heard_at <= self.now - OFFLINE_AFTER

    def _player(self, seat: Seat, standing: Standing) -> dict[str, Any]:
        figures = figures_of(standing, self.race.rules.cards)
        if self.race.is_waiting:
            figures["status"] = "waiting"
        if seat.rank:
            figures["moves"] = standing.score_moves
        return {
            "seat": seat.number,
            "name": seat.api_name,
            "kind": seat.kind,
            "guest": bool(seat.player and seat.player.mark == "guest"),
            "level": seat.level,
            "ready": seat.ready,
            "learning": seat.learning,
            "offline": self._is_offline(seat, standing),
            "cut_off": seat.cut_off or None,
            **figures,
            "rank": seat.rank,
            "rating_before": seat.rating_before,
            "rating_after": seat.rating_after,
        }

"""What a race adds to the game socket."""

from django.utils import timezone

from games.live.events import Event
from games.live.heartbeat import heartbeat
from games.live.threads import in_background, in_thread
from games.play.consumers import GameSocket
from games.play.events import progress
from games.races.consumers.commentary import commentary_for
from games.races.consumers.presence import clean_up, presence
from games.races.services.lifecycle import advance
from games.races.services.seating import declare_ready, renew_readiness, withdraw_ready
from games.web import rows
from games.web.ids import new_id

_OWN_SEAT = """
    SELECT race_id, races_seat.id, number, kind
    FROM races_seat JOIN races_race ON races_race.id = race_id WHERE game_id = %s
"""


class Racer:
    race_id: str
    seat_id: int
    number: int

    def __init__(self, socket: GameSocket) -> None:
        self.socket = socket
        self.id = new_id()
        self._is_waiting = False
        self._answered_call: float | None = None
        self._deciding_score: int | None = None

    async def opened(self) -> None:
        socket, game = self.socket, self.socket.game
        if not (seats := await in_thread(rows.fetch, _OWN_SEAT, game.id)):
            return  # They left before the start.
        self.race_id, self.seat_id, self.number, kind = seats[0]
        self.commentary = commentary_for(socket, self.race_id, kind, self.number)
        presence.add_seat(socket, self.seat_id)
        socket.on_close(self._closed)
        socket.follow(progress, game.id, self._moved, game.version)
        await self.commentary.begin(self._race_changed)

    async def ready(self, ready: bool) -> None:
        if not self._is_waiting or ready == (self.id in presence.ready):
            return
        race_id, now = self.race_id, timezone.now()
        if ready:
            presence.ready[self.id] = race_id
            here = presence.ready_in(race_id)
            await in_thread(declare_ready, race_id, self.seat_id, self.id, here, now)
        else:
            del presence.ready[self.id]
            await in_thread(withdraw_ready, race_id, self.id, now)

    def _closed(self) -> None:
        if presence.ready.pop(self.id, None):
            clean_up(lambda: withdraw_ready(self.race_id, self.id, timezone.now()))

    async def _race_changed(self, event: Event) -> None:
        own = next((seat for seat in event["seats"] if seat["number"] == self.number), None)
        if own:  # A game's last `state` comes before the `result`.
            await self.socket.catch_up(own["game"][1])
        await self.commentary.tell(event)
        self._is_waiting = event["summary"]["status"] == "waiting"
        self._deciding_score = own["deciding_score"] if own else None
        if not self._is_waiting:
            presence.ready.pop(self.id, None)
            self._moved({"score": self.socket.game.score})
        elif self.id in presence.ready and event["called_at"] not in (None, self._answered_call):
            self._answered_call = event["called_at"]
            here = presence.ready_in(self.race_id)
            await in_thread(renew_readiness, self.race_id, here, timezone.now())

    def _moved(self, game: Event) -> None:
        """Passing the last standing score finishes the race, though it ends no game."""
        if self._deciding_score is not None and game["score"] >= self._deciding_score:
            self._deciding_score = None
            in_background(self._advance())

    async def _advance(self) -> None:
        await heartbeat.wait_until_judged(timezone.now())
        await in_thread(advance, self.race_id, timezone.now())

"""What a race adds to the game socket."""

from datetime import datetime

from django.db.models import F
from django.utils import timezone

from games.live.feeds import News
from games.live.threads import in_thread
from games.play.consumers import GameSocket
from games.play.news import progress
from games.races.consumers.commentary import Commentary
from games.races.consumers.presence import presence
from games.races.models import Seat
from games.races.services.seating import declare_ready, renew_readiness, withdraw_ready
from games.races.services.settling import settle
from games.web.ids import new_id


class Racer:
    commentary: Commentary
    seat_id: int

    def __init__(self, socket: GameSocket) -> None:
        self.socket = socket
        self.id = new_id()
        self._is_waiting = False
        self._answered: datetime | None = None
        self._deciding_score: int | None = None

    async def opened(self) -> None:
        socket, game = self.socket, self.socket.held.game
        seats = Seat.objects.filter(game=game.id).annotate(version=F("race__version"))
        if not (seat := await in_thread(seats.first)):
            return  # They left before the start.
        self.seat_id = seat.id
        self.commentary = Commentary(socket, seat.race_id, seat.number)
        presence.attend(socket, seat.id)
        socket.on_close(self._closed)
        socket.follow(progress, game.id, self._moved, game.version)
        await self.commentary.begin(self._race_changed, seat.version)

    async def ready(self, ready: bool) -> None:
        if not self._is_waiting or ready == (self.id in presence.ready):
            return
        race_id, now = self.commentary.race_id, timezone.now()
        if ready:
            presence.ready[self.id] = race_id
            here = presence.ready_in(race_id)
            await in_thread(declare_ready, race_id, self.seat_id, self.id, here, now)
        else:
            del presence.ready[self.id]
            await in_thread(withdraw_ready, race_id, self.id, now)

    def _closed(self) -> None:
        if race_id := presence.ready.pop(self.id, None):
            presence.farewell(lambda: withdraw_ready(race_id, self.id, timezone.now()))

    async def _race_changed(self) -> None:
        roster = await self.commentary.read()
        race = roster.race
        own = next((seat for seat in roster.seats if seat.id == self.seat_id), None)
        if own and own.game:  # A game's last `state` comes before the `result`.
            await self.socket.catch_up(own.game.version)
        await self.commentary.tell(roster)
        self._is_waiting = race.is_waiting
        self._deciding_score = own.deciding_score if own else None
        if not race.is_waiting:
            presence.ready.pop(self.id, None)
            await self._settle_if_decided()
        elif self.id in presence.ready and race.called_at not in (None, self._answered):
            self._answered = race.called_at
            await in_thread(renew_readiness, race.id, presence.ready_in(race.id), timezone.now())

    def _moved(self, news: News) -> None:
        if self._deciding_score is not None:
            self.socket.later(self._settle_if_decided)

    async def _settle_if_decided(self) -> None:
        if self._deciding_score is not None and self.socket.held.game.score >= self._deciding_score:
            self._deciding_score = None
            await in_thread(settle, self.commentary.race_id, timezone.now())

import asyncio
from functools import partial

from django.urls import reverse
from django.utils import timezone

from games.cards.engine.rules import UnknownVariant, rules_for
from games.live.events import Event
from games.live.presence import clean_up, leases
from games.live.sockets import Frame
from games.live.threads import in_thread
from games.players.models import Player
from games.players.sockets import PlayerSocket
from games.races.consumers.spectator import answer_pings
from games.races.events import queues, ticket_event, tickets
from games.races.services import queueing
from games.races.services.ghosts import recording_near
from games.web.refusals import TryLater

OFFER_AFTER_SECONDS = 10


class QueueSocket(PlayerSocket):
    """Its player is in the queue for as long as it is open."""

    def admits(self, player: Player) -> bool:
        self.player = player
        try:
            self.rules = rules_for(self.scope["url_route"]["kwargs"]["variant"])
        except UnknownVariant:
            return False
        return True

    async def opened(self) -> None:
        try:
            ticket = await in_thread(queueing.enqueue, self.player, self.rules, timezone.now())
        except TryLater as refusal:
            return await self._dismiss(str(refusal))
        self.on_close(clean_up, partial(queueing.leave, ticket))
        if seat := ticket.seat:
            return await self._ticket_changed(ticket_event(seat.race_id, seat.game_id))
        leases.hold(self, ticket)
        self._length = 0
        self.follow(tickets, ticket.id, lambda e: self.later(partial(self._ticket_changed, e)), 0)
        self.follow(queues, ticket.queue, lambda e: self.later(partial(self._tell_length, e)), 0)
        alarm = asyncio.get_running_loop().call_later(OFFER_AFTER_SECONDS, self.later, self._offer)
        self.on_close(alarm.cancel)

    async def answer(self, frames: list[Frame]) -> None:
        await answer_pings(self, frames)

    async def _tell_length(self, event: Event) -> None:
        if event["waiting"] not in (0, self._length):
            self._length = event["waiting"]
            await self.say({"type": "queue", "waiting": self._length})

    async def _offer(self) -> None:
        recording = await in_thread(recording_near, self.player, self.rules, timezone.now())
        await self.say({"type": "offer", "recording": recording is not None})

    async def _ticket_changed(self, event: Event) -> None:
        if not event["game"]:
            return await self._dismiss("You have left the queue here, or joined it elsewhere.")
        table = reverse("races:game", args=[event["game"]])
        await self.say(
            {"type": "paired", "id": event["race"], "game": event["game"], "table": table}
        )
        await self.hang_up(1000)

    async def _dismiss(self, detail: str) -> None:
        await self.say({"type": "dismissed", "detail": detail})
        await self.hang_up(1000)

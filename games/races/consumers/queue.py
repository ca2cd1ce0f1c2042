import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from urllib.parse import parse_qs

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.cards.engine.rules import UnknownVariant, rules_for
from games.live.events import Event, Listener
from games.live.presence import clean_up, leases
from games.live.sockets import Frame, Step
from games.live.threads import in_thread
from games.play.messages import Other, read
from games.players.models import Player
from games.players.sockets import PlayerSocket
from games.races.consumers.spectator import answer_pings
from games.races.events import queues, ticket_event, tickets
from games.races.services import queueing
from games.races.services.ghosts import recording_near
from games.web.refusals import TryLater

OFFER_AFTER_SECONDS = 10
ELSEWHERE = gettext_noop("You have left the queue here, or joined it elsewhere.")
MISSED = gettext_noop("A rival was found, but you did not answer in time.")


class QueueSocket(PlayerSocket):
    """Its player is in the queue for as long as it is open."""

    _is_paired = False
    _match: Event | None = None  # While one waits for an answer.

    def admits(self, player: Player) -> bool:
        self.player = player
        try:
            self.rules = rules_for(self.scope["url_route"]["kwargs"]["variant"])
        except UnknownVariant:
            return False
        return True

    async def opened(self) -> None:
        asks = parse_qs(self.scope["query_string"]).get(b"ask") == [b"true"]
        try:
            self._ticket = ticket = await in_thread(
                queueing.enqueue, self.player, self.rules, timezone.now(), asks
            )
        except TryLater as refusal:
            return await self._dismiss(str(refusal))
        self.on_close(clean_up, lambda: queueing.leave(ticket, timezone.now(), self._is_paired))
        self._length = 0
        await self._ticket_changed(ticket_event(ticket))
        if ticket.seat:
            return None
        leases.hold(self, ticket)
        self.follow(tickets, ticket.id, self._in_turn(self._ticket_changed), ticket.version)
        self.follow(queues, ticket.queue, self._in_turn(self._tell_length), 0)
        return self._after(OFFER_AFTER_SECONDS, self._offer)

    def _in_turn(self, hear: Callable[[Event], Awaitable[None]]) -> Listener:
        return lambda event: self.later(partial(hear, event))

    def _after(self, seconds: float, step: Step) -> None:
        self.on_close(asyncio.get_running_loop().call_later(seconds, self.later, step).cancel)

    async def answer(self, frames: list[Frame]) -> None:
        for frame in frames:
            if not isinstance(read(frame, ["accept"]), Other):
                await answer_pings(self, [frame], "`ping` and `accept`")
            elif self._match and not self._match["accepted"]:
                self._match = {**self._match, "accepted": True}
                await self._pair_up(accepting=self._ticket.id)

    async def _pair_up(self, accepting: str = "") -> None:
        await in_thread(queueing.pair_up, self._ticket.queue, timezone.now(), accepting)

    async def _tell_length(self, event: Event) -> None:
        if event["waiting"] not in (0, self._length):
            self._length = event["waiting"]
            await self.say({"type": "queue", "waiting": self._length})

    async def _offer(self) -> None:
        recording = await in_thread(recording_near, self.player, self.rules, timezone.now())
        await self.say({"type": "offer", "recording": recording is not None})

    async def _ticket_changed(self, event: Event) -> None:
        if event.get("gone"):
            is_late = self._match and self._match["answer_by"] <= time.time()
            return await self._dismiss(_(MISSED if is_late else ELSEWHERE))
        if not event["game"]:
            return await self._tell_match(event if event["answer_by"] else None)
        self._is_paired = True
        table = reverse("races:game", args=[event["game"]])
        await self.say(
            {"type": "paired", "id": event["race"], "game": event["game"], "table": table}
        )
        return await self.hang_up(1000)

    async def _tell_match(self, match: Event | None) -> None:
        """It names nobody, so that no one can pick their rivals."""
        last, self._match = self._match, match
        if match:
            left = max(match["answer_by"] - time.time(), 0)
            await self.say({"type": "match", "ms": int(left * 1000), "accepted": match["accepted"]})
            self._after(left + 0.1, self._pair_up)
        elif last:
            await self.say({"type": "unmatched"})

    async def _dismiss(self, detail: str) -> None:
        await self.say({"type": "dismissed", "detail": detail})
        await self.hang_up(1000)

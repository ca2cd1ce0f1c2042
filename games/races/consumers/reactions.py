"""The four things that a racer can say. Nothing is stored, so only those who are there hear one."""

import time
from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext_noop

from games.live.events import Event, Feed, bus
from games.live.threads import in_thread
from games.play.consumers import GameSocket
from games.play.messages import reject
from games.races.models import REACTIONS, Seat
from games.races.services.queueing import blocked_pairs
from games.web.limits.services import Limit
from games.web.refusals import TryLater

REACTING = Limit(gettext_noop("Too many reactions."), 6, 20)


class Passing(Feed):
    """Its events are not versions of anything, so each is delivered and none is read back."""

    def deliver(self, key: str, event: Event) -> None:
        for listener in list(self.followers.get(key, ())):
            listener(event)

    async def catch_up(self, keys: Collection[str]) -> None:
        pass


reactions = Passing("reactions", lambda _: {})


async def answer_reaction(socket: GameSocket, fields: dict[str, Any]) -> None:
    reaction = fields.get("reaction")
    if not isinstance(reaction, str) or reaction not in REACTIONS:
        detail = f"A reaction is one of {', '.join(REACTIONS)}."
        return await socket.say(reject(None, "malformed", detail))
    if not (seat := getattr(socket.extension, "seat", None)):
        return await socket.say(reject(None, "not_playing", "Reactions are for a seat in a race."))
    try:
        barred = await in_thread(_spend, seat, socket.player_id)
    except TryLater as refusal:
        return await socket.say(reject(None, "too_fast", str(refusal)))
    # The bus keeps only the last event of those that wait, so each carries the earlier ones.
    unsent = bus.waiting.get((reactions.name, seat.race_id), {"version": 0, "said": []})
    said = [*unsent["said"], [seat.number, reaction, barred]]
    version = max(time.time(), unsent["version"] + 1e-3)
    return reactions.publish(seat.race_id, {"version": version, "said": said})


def _spend(own: Seat, player_id: str) -> list[int]:
    """Counts one, and gives the seats that a block keeps from hearing it."""
    REACTING.spend(player_id)
    seats = Seat.objects.filter(race=own.race_id, player__isnull=False)
    players = dict(seats.values_list("number", "player"))
    apart = blocked_pairs([*players.values()])
    return [number for number, id in players.items() if {player_id, id} in apart]

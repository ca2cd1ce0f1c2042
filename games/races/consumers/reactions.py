"""The four things that a racer can say. Nothing is stored, so only those who are there hear one."""

import time
from collections.abc import Collection
from itertools import chain
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_noop

from games.live.events import Event, Feed, bus
from games.live.threads import in_thread
from games.play.consumers import GameSocket
from games.play.messages import reject
from games.races.models import REACTIONS, Race, Seat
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
        heard = await in_thread(_spend, seat, socket.player_id)
    except TryLater as refusal:
        return await socket.say(reject(None, "too_fast", str(refusal)))
    for race_id, (speaker, barred) in heard.items():
        # The bus keeps only the last event of those that wait, so each carries the earlier ones.
        unsent = bus.waiting.get((reactions.name, race_id), {"version": 0, "said": []})
        said = [*unsent["said"], [speaker | {"reaction": reaction}, barred]]
        version = max(time.time(), unsent["version"] + 1e-3)
        reactions.publish(race_id, {"version": version, "said": said})
    return None


def _spend(own: Seat, player_id: str) -> dict[str, tuple[dict[str, object], list[int]]]:
    """Counts one. For each race that hears it: who spoke, and the seats that a block bars."""
    REACTING.spend(player_id)
    players = {race_id: _players_of(race_id) for race_id in _races_that_hear(own.race_id)}
    if player_id not in players[own.race_id]:  # They have just left.
        return {}
    apart = blocked_pairs([*set(chain(*players.values()))])
    heard = {}
    for race_id, seats in players.items():
        speaker: dict[str, object] = {"seat": seats.get(player_id)}
        if player_id not in seats:
            speaker["name"] = Seat.objects.select_related("player").get(id=own.id).api_name
        heard[race_id] = speaker, [seat for id, seat in seats.items() if {player_id, id} in apart]
    return heard


def _races_that_hear(race_id: str) -> set[str]:
    """While a rematch waits, those in it and those still at the last result hear each other."""
    near = Q(id=race_id) | Q(previous=race_id)
    waiting = Race.objects.filter(near, starts_at=None, finished_at=None)
    return {race_id, *filter(None, chain(*waiting.values_list("id", "previous")))}


def _players_of(race_id: str) -> dict[str, int]:
    """Each one's seat number. A round has hundreds, so no models are built."""
    seats = Seat.objects.filter(race=race_id, player__isnull=False)
    return dict(seats.values_list("player", "number"))

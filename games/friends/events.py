"""The feed that tells a player's pages that one of their challenges has changed."""

import time

from games.friends.models import DirectChallenge
from games.live.events import Event, Feed

READ_BACK_MS = 300_000


def _versions(player_ids: list[str]) -> dict[str, int]:
    """Reads what has changed lately, so the cost does not grow with the crowd that is online."""
    recent = DirectChallenge.objects.filter(version__gt=int(time.time() * 1000) - READ_BACK_MS)
    found = recent.order_by("version").values_list("sender", "recipient", "version")
    latest = {id: version for *pair, version in found for id in pair}
    return {id: latest[id] for id in latest.keys() & player_ids}


def _events(player_ids: list[str]) -> dict[str, Event]:
    return {id: {"version": version} for id, version in _versions(player_ids).items()}


challenge_changes = Feed("challenges", _events, _versions)

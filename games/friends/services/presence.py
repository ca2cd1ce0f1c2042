"""Who has a page open."""

from datetime import datetime, timedelta

from games.friends.models import Privacy
from games.live.models import Presence

RENEW_SECONDS = 20
ONLINE_FOR = timedelta(seconds=45)  # After a renewal. It also covers the gap between two pages.


def lease_of(player_id: str) -> Presence:
    """All of a player's pages share one."""
    return Presence(id=player_id, holder=player_id)


def online_among(player_ids: list[str], now: datetime) -> set[str]:
    """As others may see it."""
    hiding = Privacy.objects.filter(player__in=player_ids, appears_offline=True).values("player")
    here = Presence.objects.filter(id__in=player_ids, heard_at__gt=now - ONLINE_FOR)
    return set(here.exclude(id__in=hiding).values_list("id", flat=True))

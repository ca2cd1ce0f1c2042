"""How a player's friends are doing. They are few, so they are sorted as they are asked for."""

from collections import defaultdict
from datetime import date, datetime
from typing import NamedTuple

from games.daily.models import Attempt
from games.friends.services.presence import online_among
from games.play.models import Game
from games.players.models import Player


class Friend(NamedTuple):
    player: Player
    is_online: bool
    results: list[Game]


def with_news(players: list[Player], day: date, now: datetime) -> list[Friend]:
    """Those online come first, then those who have played that day's dailies."""
    if not (ids := [player.id for player in players]):
        return []
    online, results = online_among(ids, now), defaultdict(list)
    counted = Attempt.objects.counted().filter(daily__date=day, player__in=ids)
    for game in Game.objects.filter(id__in=counted.values("game")).order_by("created_at"):
        results[game.player_id].append(game)
    return sorted(
        (Friend(player, player.id in online, results[player.id]) for player in players),
        key=lambda each: (not each.is_online, not each.results, each.player.bare_name.casefold()),
    )

"""How a player's friends are doing. They are few, so they are sorted as they are asked for."""

from collections import defaultdict
from datetime import date, datetime
from typing import NamedTuple

from games.cards.engine.rules import VARIANTS, Rules
from games.daily.models import Attempt
from games.friends.services.presence import online_among
from games.players.models import Player


class DailyResult(NamedTuple):
    rules: Rules
    score: int
    ms: int

    @property
    def won(self) -> bool:
        return self.score == self.rules.cards


class Friend(NamedTuple):
    player: Player
    is_online: bool
    results: list[DailyResult]


def with_news(players: list[Player], day: date, now: datetime) -> list[Friend]:
    """Those online come first, then those who have played that day's dailies."""
    if not (ids := [player.id for player in players]):
        return []
    online, results = online_among(ids, now), defaultdict(list)
    counted = Attempt.objects.counted().filter(daily__date=day, player__in=ids)
    fields = "player", "daily__variant", "game__score", "game__score_ms"
    for id, variant, score, ms in counted.order_by("game__created_at").values_list(*fields):
        results[id].append(DailyResult(VARIANTS[variant], score, ms))
    return sorted(
        (Friend(player, player.id in online, results[player.id]) for player in players),
        key=lambda each: (not each.is_online, not each.results, each.player.bare_name.casefold()),
    )

"""A player's favourite games. They follow from the games played, so nothing more is stored."""

from collections import Counter

from games.cards.engine.rules import VARIANTS, Rules
from games.players.models import Player

RECENT_GAMES = 40


def favourites_of(player: Player | None) -> list[Rules]:
    """What they have played lately, most played first, then latest first."""
    if player is None:
        return []
    found = player.games.order_by("-created_at").values_list("variant", "seq")[:RECENT_GAMES]
    played = Counter(variant for variant, moves in found if moves)
    return [VARIANTS[variant] for variant, _ in played.most_common()]

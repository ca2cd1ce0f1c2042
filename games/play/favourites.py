"""A player's favourite games. They follow from the games played, so nothing more is stored."""

from collections import Counter

from games.cards.engine.rules import VARIANTS, Rules
from games.players.models import Player
from games.web import rows

RECENT_GAMES = 40


def favourites_of(player: Player | None) -> list[Rules]:
    """What they have played lately, most played first, then latest first."""
    recent = "SELECT variant, seq FROM play_game WHERE player_id = %s ORDER BY created_at DESC"
    found = rows.fetch(f"{recent} LIMIT {RECENT_GAMES}", player.id) if player else []
    played = Counter(variant for variant, moves in found if moves)
    return [VARIANTS[variant] for variant, _ in played.most_common()]

"""The games that a player has pinned."""

from games.cards.engine.rules import VARIANTS, Rules
from games.players.models import Player


def favourites_of(player: Player | None) -> list[Rules]:
    """In the order of their pinning."""
    return [VARIANTS[id] for id in player.favourites.split()] if player else []


def pin(player: Player, rules: Rules, is_pinned: bool = True) -> None:
    others = [each.id for each in favourites_of(player) if each != rules]
    player.favourites = " ".join([*others, rules.id] if is_pinned else others)
    player.save(update_fields=["favourites"])

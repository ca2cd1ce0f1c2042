"""Who is new to a game."""

from games.cards.engine.rules import Rules
from games.lessons.models import KnownGame
from games.players.models import Player


def is_new_to(player: Player, rules: Rules) -> bool:
    """Until they make a move in a game of it, or finish or skip its lesson."""
    played = player.games.filter(variant=rules.id, seq__gt=0).values("variant")
    known = player.known_games.filter(variant=rules.id).values("variant")
    return not played.union(known, all=True).exists()


def mark_known(player: Player, *variants: str) -> None:
    rows = [KnownGame(player=player, variant=variant) for variant in variants]
    KnownGame.objects.bulk_create(rows, ignore_conflicts=True)


def move_known_games_to_account(guest: Player, account: Player) -> None:
    mark_known(account, *guest.known_games.values_list("variant", flat=True))

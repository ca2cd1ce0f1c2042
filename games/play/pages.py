"""What every mode's game page gives to the table."""

from dataclasses import asdict

from django.urls import reverse
from django.utils.translation import gettext

from games.play.models import Game


def table_context(game: Game) -> dict[str, object]:
    """For templates that extend play/table.html. The mode has an `outcome` route for its games."""
    return {
        "game": game,
        "setup": {
            "id": game.id,
            "socket": f"/ws/v1/games/{game.id}?steps=true",
            "rules": asdict(game.rules) | {"name": gettext(game.rules.name)},
            "allows_undo": game.allows_undo,
            "allows_hints": game.allows_hints,
            "outcome_url": reverse(f"{game.mode.name}:outcome", args=[game.id]),
        },
    }

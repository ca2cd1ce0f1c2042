from django.db import models

from games.players.models import Player


class KnownGame(models.Model):
    """The player has finished this game's lesson, or skipped it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="known_games", db_index=False)
    variant = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "variant"], name="known_once")]

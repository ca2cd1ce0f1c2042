from django.db import models

from games.players.models import Player


class Setting(models.Model):
    """One choice of an account's. Each has its own row, so two devices never undo each other's."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="settings", db_index=False)
    name = models.CharField(max_length=20)
    value = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="one_value_each")]

from django.db import models

from games.players.models import Player


class Deletion(models.Model):
    """An account that is closed, and still has data to erase."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    closed_at = models.DateTimeField()

from django.db import models
from django.utils import timezone

from games.play.models import Game
from games.players.models import Player


class Feedback(models.Model):
    """A note for whoever runs the site. It outlives its sender and its game."""

    message = models.TextField(max_length=4000)
    email = models.EmailField(blank=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True)
    seq = models.IntegerField("moves played", null=True, blank=True)  # The game may have gone on.
    sent_at = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "feedback"

    def __str__(self) -> str:
        return self.message[:80]

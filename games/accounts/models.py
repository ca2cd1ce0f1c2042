from django.db import models

from games.players.models import Player


class Deletion(models.Model):
    """An account that is closed, and still has data to erase."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    closed_at = models.DateTimeField()


class FailedMail(models.Model):
    """For the operator. It names neither the player nor the address."""

    subject = models.CharField(max_length=100)
    cause = models.CharField(max_length=200)
    failed_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "failed mail"

    def __str__(self) -> str:
        return f"{self.subject}: {self.cause}"

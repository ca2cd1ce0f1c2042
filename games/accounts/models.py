from django.db import models

from games.players.models import Player
from games.web.ids import ID_LENGTH, new_id


class Deletion(models.Model):
    """An account that is closed, and still has data to erase."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    closed_at = models.DateTimeField()


class DeviceLink(models.Model):
    """It lets one more device play as a player. See `linking`."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    code = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id)
    auth_hash = models.CharField(max_length=64)
    expires_at = models.DateTimeField()


class FailedMail(models.Model):
    """For the operator. It names neither the player nor the address."""

    subject = models.CharField(max_length=100)
    cause = models.CharField(max_length=200)
    failed_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "failed mail"

    def __str__(self) -> str:
        return f"{self.subject}: {self.cause}"

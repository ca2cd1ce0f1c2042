from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.players.models import Player
from games.players.names import check_name, tidy
from games.web.ids import ID_LENGTH, new_id


class League(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    name = models.CharField(max_length=40, validators=[check_name])
    variant = models.CharField(max_length=20)  # The game that its page opens on.
    invitation = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:league", args=[self.id])

    def clean_fields(self, exclude: Any = None) -> None:
        self.name = tidy(self.name)
        super().clean_fields(exclude)


class Membership(models.Model):
    """The longest-standing active member is the owner, so a league is never left without one."""

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_membership")]

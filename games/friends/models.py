from datetime import datetime, timedelta
from math import ceil

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.cards.engine.rules import VARIANTS, Rules
from games.play.models import Game
from games.players.models import Player
from games.players.names import MAX_NAME
from games.races.models import Race
from games.web.ids import ID_LENGTH, new_id

OFFER_LASTS = timedelta(minutes=3)


class Follow(models.Model):
    """It goes one way, and needs no answer. A player's friends are those whom they follow."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="follows", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="followers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="one_follow")]


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="one_block")]


class Privacy(models.Model):
    """A player without a row has neither."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="privacy")
    declines_challenges = models.BooleanField(default=False)
    appears_offline = models.BooleanField(default=False)


class DirectChallenge(models.Model):
    """An offer to race now. Its sender may instead play first, and leave a recording to race."""

    class State(models.TextChoices):
        OFFERED = "offered"
        RECORDING = "recording"
        RECORDED = "recorded"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    OPEN = State.OFFERED, State.RECORDING, State.RECORDED

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    sender = models.ForeignKey(Player, models.CASCADE, related_name="challenges_sent")
    recipient = models.ForeignKey(Player, models.CASCADE, related_name="challenges_received")
    variant = models.CharField(max_length=20)
    state = models.CharField(max_length=10, choices=State, default=State.OFFERED)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")  # The recording.
    race = models.ForeignKey(Race, models.CASCADE, null=True, related_name="+")  # Once accepted.
    put_off = models.BooleanField(default=False)  # Its recipient wants no more notices of it.
    created_at = models.DateTimeField(default=timezone.now)
    # When it last changed, in milliseconds since the epoch. So it orders a player's changes too.
    version = models.BigIntegerField(default=0, db_index=True)

    def get_absolute_url(self) -> str:
        return reverse("friends:challenge", args=[self.id])

    @property
    def rules(self) -> Rules:
        return VARIANTS[self.variant]

    def seconds_left(self, now: datetime) -> int:
        """In which it can be accepted as a live race."""
        left = self.created_at + OFFER_LASTS - now
        return max(0, ceil(left.total_seconds())) if self.state == self.State.OFFERED else 0


class Report(models.Model):
    """A complaint about a player's name, for the operator."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    other = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name="reported")
    name = models.CharField(max_length=MAX_NAME)  # As it was then.
    sent_at = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "other", "name"], name="one_report")
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"  # The admin's log keeps this after a player is deleted.

from django.db import models
from django.utils import timezone

from games.cards.engine.rules import VARIANTS
from games.daily.models import Attempt
from games.fairplay.odds import Comparison
from games.play.models import Game
from games.players.models import Player


class Suspect(models.Model):
    """An account whose moves in one game fit the hidden cards too well. It has no other effect."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    variant = models.CharField(max_length=20)
    odds = models.FloatField()
    listed_at = models.DateTimeField()
    dismissed = models.BooleanField(default=False)

    class Meta:
        verbose_name = "suspected account"
        constraints = [
            models.UniqueConstraint(
                fields=["player", "variant"],
                condition=models.Q(dismissed=False),
                name="one_open_suspect",
            )
        ]

    def __str__(self) -> str:
        """The admin's log keeps this after an account is deleted, so it names nobody."""
        return f"Entry {self.pk}, {VARIANTS[self.variant].name}"


class Examination(models.Model):
    """One ranked game: waiting for the worker, or with what it found. Ids are in order of play."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="examination")
    waiting = models.BooleanField(default=True)
    found = models.JSONField(null=True)  # A Comparison's fields. Null if the game shows nothing.
    suspect = models.ForeignKey(Suspect, models.CASCADE, null=True, related_name="examinations")

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(waiting=True), name="to_examine")]

    @property
    def comparison(self) -> Comparison:
        return Comparison(**self.found)


class TradingPair(models.Model):
    """Two accounts whose rated races against each other look arranged. It has no other effect."""

    one = models.ForeignKey(Player, models.CASCADE, related_name="+")  # The lower id.
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=100)
    first_race_at = models.DateTimeField()
    last_race_at = models.DateTimeField()
    dismissed = models.BooleanField(default=False)

    class Meta:
        verbose_name = "pair trading wins"
        verbose_name_plural = "pairs trading wins"
        constraints = [
            models.UniqueConstraint(
                fields=["one", "other"], condition=models.Q(dismissed=False), name="one_open_pair"
            )
        ]

    def __str__(self) -> str:
        return f"Pair {self.pk}"


class Origin(models.Model):
    """Where a ranked attempt was started, as keyed hashes. It is deleted within two weeks."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True)
    network = models.CharField(max_length=16)
    browser = models.CharField(max_length=16)  # Its kind, on that network.
    at = models.DateTimeField(default=timezone.now)


class Previewer(models.Model):
    """An account whose dailies keep coming just after a one-off guest's. It has no other effect."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    days = models.JSONField()  # By date, the minutes between the two.
    listed_at = models.DateTimeField()
    dismissed = models.BooleanField(default=False)

    class Meta:
        verbose_name = "account that may preview"
        verbose_name_plural = "accounts that may preview"
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(dismissed=False), name="one_open_previewer"
            )
        ]

    def __str__(self) -> str:
        return f"Account {self.pk}"

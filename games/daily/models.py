from typing import Any, Self

from django.db import models
from django.urls import reverse

from games.cards.engine.rules import VARIANTS, Rules
from games.daily.days import close_of
from games.deals.models import Deal
from games.play.models import Game
from games.players.models import Player


class Daily(models.Model):
    """One game's deal for one date. Once stored it never changes."""

    variant = models.CharField(max_length=20)
    date = models.DateField()
    deal = models.OneToOneField(Deal, models.PROTECT)
    closes_at = models.DateTimeField()
    # It closed before days could be forgiven, so a win of it goes no way to earning one.
    before_forgiveness = models.BooleanField(default=False, db_column="by_utc")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "variant"], name="one_deal_a_day")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.closes_at = self.closes_at or close_of(self.date)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("daily:day", args=[self.variant, self.date])

    @property
    def rules(self) -> Rules:
        return VARIANTS[self.variant]


class WantedDaily(models.Model):
    """A day whose deal, or par, the worker has been asked to find."""

    variant = models.CharField(max_length=20)
    date = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "variant"], name="wanted_once")]


# "This daily result counts": for a board, a league, friends, a public streak or a profile.
COUNTS = models.Q(ranked=True, struck=False, game__held=False, game__ended_at__isnull=False)


class Attempts(models.QuerySet["Attempt"]):
    def counted(self) -> Self:
        return self.filter(COUNTS)

    def public(self) -> Self:
        """Those on the boards that anyone may read."""
        shown = {"player__is_active": True, "player__is_hidden": False}
        return self.filter(COUNTS, listed=True, **shown)


class Attempt(models.Model):
    """A game at a day's deal, started before the day closed. The result is the game's."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    daily = models.ForeignKey(Daily, models.PROTECT, db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    # False for a retry, and for a guest's once they sign in to an account that played the same day.
    ranked = models.BooleanField(default=True)
    # Whether it was an account's before its day closed. No other goes on a public board.
    listed = models.BooleanField(default=False)
    struck = models.BooleanField("struck off", default=False)  # By the operator.

    objects = Attempts.as_manager()

    class Meta:
        verbose_name = "result"
        constraints = [
            models.UniqueConstraint(
                fields=["daily", "player"], condition=models.Q(ranked=True), name="one_attempt"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.daily.rules.name}, {self.daily.date}"

    @property
    def is_retry(self) -> bool:
        return self.game.cards_known

    @property
    def is_public(self) -> bool:
        """Whether its result belongs on the day's board, which may be a moment behind."""
        withheld = self.struck or self.game.held or self.player.is_hidden
        return self.ranked and self.listed and not withheld

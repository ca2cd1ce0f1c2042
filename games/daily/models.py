from typing import Any, Self

from django.db import models
from django.urls import reverse

from games.cards.engine.rules import VARIANTS, Rules
from games.daily.days import close_of
from games.deals.models import Deal
from games.play.models import Game
from games.players.models import Player
from games.web.ids import ID_LENGTH, new_id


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

    def of_friends(self, player: Player) -> Self:
        """Those that count of the people whom this player follows, best first."""
        shown = {"player__is_active": True, "player__is_hidden": False}
        followed = self.filter(COUNTS, player__followers__player=player, **shown)
        return followed.order_by("-game__score", "game__score_ms", "game__score_moves")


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
    # The token of its shared page, which says nothing of its game or its deal.
    link = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True)
    # The attempt from whose shared page it was started.
    chases = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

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
    def sender(self) -> "Attempt | None":
        """The one that it chases, unless a sign-in has since made that the player's own."""
        return self.chases if self.chases and self.chases.player_id != self.player_id else None

    @property
    def is_retry(self) -> bool:
        return self.game.cards_known

    @property
    def is_public(self) -> bool:
        """Whether its result belongs on the day's board, which may be a moment behind."""
        withheld = self.struck or self.game.held or self.player.is_hidden
        return self.ranked and self.listed and not withheld

from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.cards.engine.rules import VARIANTS, Rules
from games.deals.models import Deal
from games.live.clock import Clocked
from games.play.modes import Mode, modes
from games.players.models import Player
from games.web.ids import ID_LENGTH, new_id

MILLISECOND = timedelta(milliseconds=1)


class Game(Clocked):
    """One player at one deal. The log of moves is the truth, and this row sums it up."""

    TIMES = ("opens_at", "closes_at")

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    kind = models.CharField(max_length=20)  # The name of its mode.
    variant = models.CharField(max_length=20)
    deal = models.ForeignKey(Deal, models.PROTECT, null=True)  # May come as late as `opens_at`.
    allows_undo = models.BooleanField(default=True)
    allows_hints = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    opens_at = models.DateTimeField(null=True)  # The cards show and the clock runs from then.
    closes_at = models.DateTimeField(null=True)
    # Of its last pause: the moves before it, and how much may yet be charged. See `pausing`.
    pause_seq = models.IntegerField(default=0, db_default=0)
    pause_left_ms = models.BigIntegerField(default=0, db_default=0)
    ended_at = models.DateTimeField(null=True)
    follow_up_due = models.BooleanField(default=False)  # It has ended; see `endings`.

    # Every change raises this, and moves are stored only on the version they were judged on.
    version = models.IntegerField(default=0)
    seq = models.IntegerField(default=0)
    score = models.SmallIntegerField(default=0)
    score_ms = models.BigIntegerField(default=0)  # The time and the moves to first reach the score.
    score_moves = models.IntegerField(default=0)
    heights = models.CharField(max_length=48, blank=True)  # Of the piles, with spaces between.
    effort = models.CharField(max_length=24, blank=True, db_default="")  # An Effort, in a race.
    used_undo = models.BooleanField(default=False)
    hinted = models.BooleanField(default=False)
    cards_known = models.BooleanField(default=False)  # Its player could have seen them before.
    held = models.BooleanField(default=False)  # Won faster than a person could.

    class Meta:
        indexes = [
            models.Index(fields=["player", "-created_at"], name="recent_games"),
            models.Index(
                fields=["player", "-created_at"],
                condition=models.Q(ended_at=None),
                name="unfinished_games",
            ),
            models.Index(
                fields=["closes_at"],
                condition=models.Q(ended_at=None, closes_at__isnull=False),
                name="games_due_to_close",
            ),
            models.Index(
                fields=["ended_at"], condition=models.Q(follow_up_due=True), name="follow_ups_due"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse(f"{self.mode.name}:game", args=[self.id])

    @property
    def mode(self) -> Mode:
        return modes()[self.kind]

    @property
    def rules(self) -> Rules:
        return VARIANTS[self.variant]

    @property
    def won(self) -> bool:
        return self.score == self.rules.cards

    @property
    def order(self) -> tuple[int, int, int]:
        """Sorts results best first. Equal keys share a rank."""
        return -self.score, self.score_ms, self.score_moves

    @property
    def opens_when_seen(self) -> bool:
        """With a close but no start, its clock waits until its cards are first sent."""
        return self.opens_at is None and self.closes_at is not None

    def is_over(self, now: datetime) -> bool:
        if self.ended_at is not None:
            return True
        return self.closes_at is not None and self.closes_at <= self.clock_time(now)

    def status(self, now: datetime) -> str:
        """`waiting`, `playing`, `won` or `ended`. Only the cards can tell `stuck`."""
        if self.is_over(now):
            return "won" if self.won else "ended"
        return "playing" if self.has_shown_cards(now) else "waiting"

    def has_shown_cards(self, now: datetime) -> bool:
        until = self.ended_at or self.clock_time(now)
        return self.opens_at is not None and self.opens_at <= until

    def stops_at(self, now: datetime) -> datetime:
        """When its clock stopped, or would if the game were ended now."""
        now = self.clock_time(now)
        return self.ended_at or min(now, self.closes_at or now)

    @property
    def length_ms(self) -> int:
        return self.elapsed_ms(self.ended_at) if self.ended_at else 0

    def elapsed_ms(self, now: datetime) -> int:
        return max(0, (self.stops_at(now) - self.opens_at) // MILLISECOND) if self.opens_at else 0


class LoggedMove(models.Model):
    pk = models.CompositePrimaryKey("game_id", "seq")
    game = models.ForeignKey(Game, models.CASCADE, related_name="log", db_index=False)
    seq = models.IntegerField()
    move = models.CharField(max_length=12)
    at_ms = models.BigIntegerField()  # On the game's clock.

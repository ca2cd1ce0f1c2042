from datetime import datetime

from django.db import models

from games.cards.engine.moves import parse_move
from games.cards.engine.notation import read_position
from games.cards.solver.verdict import Outcome
from games.coach.lines import Line
from games.coach.trail import Bounds
from games.play.models import Game
from games.players.models import Player


class Inquiry(models.Model):
    """A game's latest hint, or its review: a place in the queue, and what is proved so far."""

    class Kind(models.IntegerChoices):  # The lower is served first.
        HINT = 0
        REVIEW = 1

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    kind = models.SmallIntegerField(choices=Kind)
    seq = models.IntegerField()  # How far the game had got.

    # Set only while it is in the queue, so nobody can have two places there.
    asker = models.OneToOneField(Player, models.SET_NULL, null=True, related_name="+")
    claimed_until = models.DateTimeField(null=True)
    # Counted at each claim, so it also tells a worker whether the claim is still its own.
    searches = models.SmallIntegerField(default=0)

    verdicts = models.JSONField(default=dict)  # By the depth of the position on the game's trail.
    line_start = models.JSONField(null=True)  # The latest winning line, hidden cards included.
    line_moves = models.TextField(blank=True)
    answer = models.JSONField()  # What the asker may see, once the deal is open.

    # A hint waits for its best visible move, which needs no place in the queue.
    advice_due = models.BooleanField(default=False)
    plan = models.JSONField(null=True)  # That move and those to follow it; see `plans`.

    # A review's estimates, by depth: the chance of winning, and what the next move is judged to be.
    chances = models.JSONField(default=dict)
    judgements = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "kind"], name="one_of_each_kind")]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(advice_due=True), name="advice_due")
        ]

    @property
    def results(self) -> dict[int, Outcome]:
        return {int(depth): Outcome(result) for depth, result in self.verdicts.items()}

    @property
    def bounds(self) -> Bounds:
        return Bounds.of(self.results)

    @property
    def estimates(self) -> dict[int, float]:
        return {int(depth): chance for depth, chance in self.chances.items()}

    @property
    def is_answered(self) -> bool:
        return not self.answer["searching"]

    @property
    def line(self) -> Line | None:
        if self.line_start is None:
            return None
        moves = [parse_move(move) for move in self.line_moves.split()]
        return Line(read_position(self.line_start), moves)


class Mistake(models.Model):
    """A move for which a review found a better one among the cards that its player had seen."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    seq = models.IntegerField()  # Of the move, so the choice was made at `seq - 1`.
    better = models.CharField(max_length=12)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_mistake_a_move")]

    @classmethod
    def on_open_deals(cls, now: datetime) -> "models.QuerySet[Mistake]":
        """Those that may be shown: a daily's stay private until its day closes."""
        return cls.objects.filter(game__deal__opens_at__lte=now)

from functools import cached_property
from typing import cast

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.cards.building.engine.position import Position
from games.cards.engine.notation import read_position
from games.play.models import Game
from games.players.models import Player
from games.races.skill import Skill
from games.web.ids import ID_LENGTH, new_id


class Rated(models.Model):
    """Players and puzzles are rated on one scale."""

    mu = models.FloatField(default=Skill().mu)
    sigma = models.FloatField(default=Skill().sigma)
    tries = models.IntegerField(default=0)  # Rated attempts that have ended.

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)


class Puzzle(Rated):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    variant = models.CharField(max_length=20)
    cards = models.JSONField()
    goal = models.CharField(max_length=10)
    trap = models.CharField(max_length=12)  # The tempting move, which loses.
    book = models.JSONField()  # See book.py. It never leaves the server.
    # A mistake's game, and the move's number in it. Such a puzzle is its player's alone.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+", db_index=False)
    seq = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_puzzle_a_mistake")]
        indexes = [
            models.Index(
                fields=["variant", "mu"], condition=models.Q(game=None), name="mined_puzzles"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("puzzles:puzzle", args=[self.id])

    @cached_property
    def position(self) -> Position:
        return cast(Position, read_position(self.cards))


class PuzzleRating(Rated):
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="puzzle_ratings", db_index=False
    )
    variant = models.CharField(max_length=20)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "variant"], name="one_puzzle_rating")
        ]
        indexes = [models.Index(fields=["variant", "tries"], name="most_puzzles_tried")]


class PuzzleAttempt(models.Model):
    """A player's first go at a puzzle, from their first move. Later ones are not stored."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="puzzle_attempts", db_index=False
    )
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    moves = models.TextField(blank=True)  # The player's own, with spaces between.
    solved = models.BooleanField(null=True)  # None until it ends.
    rating_change = models.IntegerField(null=True)
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_attempt_a_puzzle")
        ]

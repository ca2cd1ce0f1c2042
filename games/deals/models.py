from datetime import datetime
from functools import cached_property

from django.db import models

from games.engine.moves import Move, parse_move
from games.engine.notation import read_position
from games.engine.position import Position
from games.engine.rules import RULES_VERSION
from games.web.ids import ID_LENGTH, new_id


class Deal(models.Model):
    """Stored as its cards, so that an old game depends on neither the shuffle nor the solver."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    variant = models.CharField(max_length=20)
    rules_version = models.SmallIntegerField(default=RULES_VERSION)
    cards = models.JSONField()
    seed = models.TextField(blank=True)
    solution = models.TextField(blank=True)  # Moves with spaces between. A plain shuffle has none.
    difficulty = models.CharField(max_length=10, blank=True)
    in_pool = models.BooleanField(default=False)
    # From this time anyone may replay, practise or share the deal. Until it is set, nobody may.
    opens_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["variant", "difficulty"], condition=models.Q(in_pool=True), name="pool"
            ),
            models.Index(fields=["variant", "opens_at"], name="open_deals"),
        ]

    @cached_property
    def position(self) -> Position:
        return read_position(self.cards)

    @property
    def moves(self) -> list[Move]:
        return [parse_move(move) for move in self.solution.split()]

    def is_open(self, now: datetime) -> bool:
        return self.opens_at is not None and self.opens_at <= now

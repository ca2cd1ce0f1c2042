from datetime import datetime
from functools import cached_property

from django.db import models

from games.cards.engine.moves import Move, parse_move, standing_indexes
from games.cards.engine.notation import read_position
from games.cards.engine.numbered import deal_number
from games.cards.engine.position import Position
from games.cards.engine.rules import RULES_VERSION, VARIANTS
from games.web.ids import ID_LENGTH, new_id

Log = list[tuple[Move, int]]  # Moves, each with its time in milliseconds from the start.

# How a deal was proved and graded. Version 1 asked only the solver, which knows every card.
# Deals of an earlier version are not offered again.
PROOF_VERSION = 2


class Deal(models.Model):
    """Stored as its cards, so that an old game depends on neither the shuffle nor the solver."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    variant = models.CharField(max_length=20)
    rules_version = models.SmallIntegerField(default=RULES_VERSION)
    cards = models.JSONField()
    seed = models.TextField(blank=True)
    solution = models.TextField(blank=True)  # Moves with spaces between. A plain shuffle has none.
    difficulty = models.CharField(max_length=10, blank=True)
    proof_version = models.SmallIntegerField(default=PROOF_VERSION, db_default=1)
    in_pool = models.BooleanField(default=False)
    # It is handed out with all its cards, to play offline, so no game that counts may reuse it.
    for_offline = models.BooleanField(default=False, db_default=False)
    # From this time anyone may replay, practise or share the deal. Until it is set, nobody may.
    opens_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["variant", "proof_version", "difficulty"],
                condition=models.Q(in_pool=True),
                name="pool",
            ),
            models.Index(fields=["variant", "opens_at"], name="open_deals"),
            models.Index(
                fields=["variant", "opens_at"],
                condition=models.Q(for_offline=True),
                name="offline_deals",
            ),
        ]

    @cached_property
    def position(self) -> Position:
        return read_position(self.cards)

    @property
    def moves(self) -> list[Move]:
        return [parse_move(move) for move in self.solution.split()]

    @property
    def number(self) -> int | None:
        """That by which players everywhere know it, if it is such a deal."""
        return deal_number(self.seed) if VARIANTS[self.variant].numbered else None

    def is_open(self, now: datetime) -> bool:
        return self.opens_at is not None and self.opens_at <= now


class ComputerRun(models.Model):
    """How one level of the computer played a deal: its moves, undos included, and their times."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="runs", db_index=False)
    level = models.SmallIntegerField()
    moves = models.TextField(blank=True)  # With spaces between.
    times = models.JSONField()
    # How many of the moves came before it first gave up on a line and went back. Among those,
    # an undo only takes back a slip that showed no card.
    first_try = models.IntegerField()
    won = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "level"], name="one_run_a_level")]

    @property
    def ms(self) -> int:
        """The time of its last move."""
        return int(self.times[-1]) if self.times else 0

    def log(self, allows_undo: bool = True) -> Log:
        """Where undo is off, the computer makes no slip and has only its first try."""
        log = list(zip(map(parse_move, self.moves.split()), self.times, strict=True))
        if allows_undo:
            return log
        return [log[index] for index in standing_indexes(move for move, _ in log[: self.first_try])]


class RivalDeal(models.Model):
    """A deal kept for races against the computer. It has a run at every level."""

    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True)
    variant = models.CharField(max_length=20)
    # When it was last dealt to someone who raced the computer alone. Until then nobody has seen it.
    used_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["variant", "used_at"], name="rival_deals")]

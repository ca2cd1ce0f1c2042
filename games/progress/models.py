from typing import Any

from django.db import models
from django.db.models import Q

from games.play.models import Game
from games.players.models import Player
from games.web.ids import ID_LENGTH

# These tables follow from the games, and have no constraint on them. So keeping them up to date
# never locks a player or a game. Only `updates` writes them.


def _owner() -> "models.ForeignKey[Any, Any]":
    return models.ForeignKey(
        Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )


class Summary(models.Model):
    """A finished or left game with a move in it, as its player's totals have counted it."""

    game = models.OneToOneField(
        Game, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="summary"
    )
    player = _owner()
    variant = models.CharField(max_length=20)
    kind = models.CharField(max_length=20)
    created_at = models.DateTimeField()
    month = models.DateField()  # The first day of its daily's, or else of its start's by UTC.

    public = models.BooleanField()  # Others may see it.
    known = models.BooleanField()  # Its player could have seen the cards before.
    counts = models.BooleanField()  # As played, and towards the share won.
    won = models.BooleanField()  # With every card up, or by coming first outright.
    timed = models.BooleanField()  # It counts, with every card up and no hint: it may be a best.
    score = models.SmallIntegerField()
    ms = models.BigIntegerField()
    moves = models.IntegerField()
    par_ms = models.BigIntegerField(null=True)
    badges = models.CharField(max_length=200, blank=True)  # Their ids, with spaces between.

    day = models.DateField(null=True)  # Of a ranked daily.
    race = models.CharField(max_length=ID_LENGTH, blank=True)
    place = models.SmallIntegerField(null=True)
    rating_before = models.IntegerField(null=True)
    rating_after = models.IntegerField(null=True)

    class Meta:
        indexes = [
            # It holds every column that a history is filtered by, so no filter reads the table.
            models.Index(
                fields=["player", "-created_at", "-game", "variant", "kind", "won", "public"],
                name="filtered_history",
            ),
            models.Index(
                fields=["player", "variant", "ms"], condition=Q(timed=True), name="best_times"
            ),
            models.Index(
                fields=["player", "variant", "moves"], condition=Q(timed=True), name="best_moves"
            ),
            models.Index(
                fields=["player", "-day"], condition=Q(day__isnull=False), name="dailies_played"
            ),
            models.Index(
                fields=["player", "-created_at"],
                condition=Q(place__isnull=False),
                name="races_placed",
            ),
            models.Index(
                fields=["player", "variant", "-created_at"],
                condition=Q(rating_after__isnull=False),
                name="races_rated",
            ),
        ]


class MonthTotal(models.Model):
    """The sums of one player's summaries that count, at one game in one month."""

    player = _owner()
    variant = models.CharField(max_length=20)
    month = models.DateField()
    played = models.IntegerField(default=0)
    won = models.IntegerField(default=0)
    timed = models.IntegerField(default=0)
    ms = models.BigIntegerField(default=0)  # This and `moves` are of the timed wins.
    moves = models.BigIntegerField(default=0)
    par_ms = models.BigIntegerField(default=0)  # Of the timed wins whose deals have a par.
    ms_with_par = models.BigIntegerField(default=0)  # The player's own time in those.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "variant", "month"], name="one_month_total")
        ]

    @property
    def share(self) -> int:
        return round(100 * self.won / self.played)

    @property
    def mean_ms(self) -> int | None:
        return self.ms // self.timed if self.timed else None

    @property
    def mean_moves(self) -> int | None:
        return round(self.moves / self.timed) if self.timed else None

    @property
    def of_par(self) -> int | None:
        return round(100 * self.ms_with_par / self.par_ms) if self.par_ms else None

    def add(self, summary: Summary, sign: int) -> None:
        """With a sign of -1, takes it out."""
        self.played += sign
        self.won += sign * summary.won
        if summary.timed:
            self.timed += sign
            self.ms += sign * summary.ms
            self.moves += sign * summary.moves
        if summary.timed and summary.par_ms:
            self.par_ms += sign * summary.par_ms
            self.ms_with_par += sign * summary.ms


class BadgeTotal(models.Model):
    player = _owner()
    badge = models.CharField(max_length=20)
    games = models.IntegerField()  # That have earned it.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "badge"], name="one_badge_total")]

from django.db import models

from games.play.models import Game
from games.players.models import Player

# These tables follow from the others, and have no constraint on them. So keeping them up to date
# never locks a player or a game, and cannot deadlock with a move or a sign-up.


class Ladder(models.Model):
    """One board's table of contents: its standings, in order, divided into shelves."""

    name = models.CharField(primary_key=True, max_length=48)
    version = models.BigIntegerField(default=0)
    marks = models.JSONField(default=list)  # The lowest key that each shelf may hold, in hex.
    counts = models.JSONField(default=list)  # The number of standings on each shelf.

    @property
    def size(self) -> int:
        return sum(self.counts)


class Standing(models.Model):
    """One player's row on one board."""

    pk = models.CompositePrimaryKey("ladder", "key")
    ladder = models.CharField(max_length=48)
    key = models.BinaryField()  # Sorts best first. See `keys`.
    player = models.ForeignKey(
        Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    game = models.ForeignKey(
        Game, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "ladder"], name="one_standing")]


class Change(models.Model):
    """A note that a player's standings may be out of date, stored with whatever made them so."""

    player = models.ForeignKey(
        Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )

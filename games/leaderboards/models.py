from django.db import models

from games.play.models import Game
from games.players.models import Player

# These tables follow from the others, and have no constraint on them. So keeping them up to date
# never locks a player or a game, and cannot deadlock with a move or a sign-up.


class BoardIndex(models.Model):
    """One board's standings, in order, divided into buckets and counted. See `index`."""

    name = models.CharField(primary_key=True, max_length=48)
    version = models.BigIntegerField(default=0)
    bounds = models.JSONField(default=list, db_column="marks")  # Each bucket's lowest key, in hex.
    counts = models.JSONField(default=list)  # The number of standings in each bucket.

    class Meta:
        db_table = "leaderboards_ladder"

    @property
    def size(self) -> int:
        return sum(self.counts)


class Standing(models.Model):
    """One player's row on one board."""

    pk = models.CompositePrimaryKey("board", "key")
    board = models.CharField(max_length=48, db_column="ladder")
    key = models.BinaryField()  # Sorts best first. See `keys`.
    player = models.ForeignKey(
        Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    game = models.ForeignKey(
        Game, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_standing")]

from django.db import models


class Stale(models.Model):
    """The queue: a player or a game whose rows in a derived table may be outdated."""

    table = models.CharField(max_length=20)
    key = models.CharField(max_length=20)

    class Meta:
        indexes = [models.Index(fields=["table", "-id"], name="newest_stale")]


class Version(models.Model):
    """Counts the writes to a derived table, so that an updater can tell if it was overtaken."""

    table = models.CharField(primary_key=True, max_length=20)
    number = models.BigIntegerField(default=0)

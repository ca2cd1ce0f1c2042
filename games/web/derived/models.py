from django.db import models


class Stale(models.Model):
    """The queue: a player or a game whose rows in a derived table may be outdated."""

    table = models.CharField(max_length=20)
    key = models.CharField(max_length=20)


class Version(models.Model):
    """One row, which counts the writes, so that an updater can tell if it was overtaken."""

    id = models.SmallIntegerField(primary_key=True)
    number = models.BigIntegerField(default=0)

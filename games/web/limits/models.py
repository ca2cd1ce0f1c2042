from django.db import models


class Allowance(models.Model):
    """How much of one limit a player or an address has used in one window of time."""

    key = models.CharField(primary_key=True, max_length=64)
    used = models.IntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

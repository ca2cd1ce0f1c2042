from django.db import models


class Submission(models.Model):
    """A form that a browser has lately sent, and its answer. See `repeats`."""

    key = models.CharField(primary_key=True, max_length=64)
    answer = models.TextField(blank=True)  # Encrypted. Empty while the view is running.
    expires_at = models.DateTimeField(db_index=True)

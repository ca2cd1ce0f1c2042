from django.db import models
from django.utils import timezone

from games.web.ids import ID_LENGTH


class Server(models.Model):
    """One server process, as of its last heartbeat."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    joined_at = models.DateTimeField(default=timezone.now)  # The oldest runs the scheduler.
    beat_at = models.DateTimeField()
    judged_until = models.DateTimeField()  # It has answered every move that came before this.

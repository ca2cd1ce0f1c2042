from django.db import models

from games.web.ids import ID_LENGTH


class Server(models.Model):
    """One server process, as of its last heartbeat."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    beat_at = models.DateTimeField()
    judged_until = models.DateTimeField()  # It has answered every move that came before this.

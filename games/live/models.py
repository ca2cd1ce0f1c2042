from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.web.ids import ID_LENGTH, new_id

# A lease that is renewed at every chance is good for this long.
LEASE = timedelta(seconds=6)
KEPT = timedelta(days=1)  # A socket may outlast a long outage, and then renew its lease.


class Server(models.Model):
    """One server process, as of its last heartbeat."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    joined_at = models.DateTimeField(default=timezone.now)  # The oldest runs the scheduler.
    beat_at = models.DateTimeField()
    judged_until = models.DateTimeField()  # It has answered every move that came before this.


class Lease(models.Model):
    """A row that stands for a socket being there. `presence` renews it while that is so.

    Nothing need end one, so it is right after its process is killed too.
    """

    heard_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Presence(Lease):
    """A lease and nothing more: somebody is at a tournament, ready in a race, or on the site."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    # Ids without constraints, or one deleted row would fail the statement that renews a crowd.
    place = models.CharField(max_length=ID_LENGTH, blank=True, db_index=True)
    holder = models.CharField(max_length=ID_LENGTH)

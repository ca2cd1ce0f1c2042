"""The clock of a game, a race or a tournament, which stands still through an outage."""

from datetime import datetime, timedelta
from typing import ClassVar

from django.db import models

# Clocks stay still this much longer, for players to come back and send the moves that they kept.
RETURN_TIME = timedelta(seconds=10)


class Clocked(models.Model):
    """A pause puts off the row's times by its length, so nothing else has to allow for it."""

    TIMES: ClassVar[tuple[str, ...]]  # The fields that a pause puts off.

    resumes_at = models.DateTimeField(null=True)  # The end of its last pause.

    class Meta:
        abstract = True

    def clock_time(self, now: datetime) -> datetime:
        """The time as this clock has it. All of a pause counts as the pause's end."""
        return max(now, self.resumes_at) if self.resumes_at else now

    def pause(self, since: datetime, until: datetime) -> timedelta:
        """Stops the clock, without saving. Gives the time lost, which is none the second time."""
        length = max(until - self.clock_time(since), timedelta(0))
        if length:
            self.resumes_at = until
            for name in self.TIMES:
                if at := getattr(self, name):
                    setattr(self, name, at + length)
        return length

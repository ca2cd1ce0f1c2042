from django.db import models


class WorkerHeartbeat(models.Model):
    """One row, which every worker renews, so that `doctor` can tell that one is running."""

    at = models.DateTimeField()

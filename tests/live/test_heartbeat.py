import pytest
from django.utils import timezone

from games.live.heartbeat import DEAD_AFTER, Heartbeat

pytestmark = pytest.mark.django_db


def test_only_the_oldest_live_server_runs_the_scheduler():
    older, younger, now = Heartbeat(), Heartbeat(), timezone.now()
    older.beat(now)
    younger.beat(now + DEAD_AFTER)
    assert (older.is_oldest, younger.is_oldest) == (True, False)
    for server in younger, older:
        server.beat(now + DEAD_AFTER * 1.5)
    assert (older.is_oldest, younger.is_oldest) == (False, True)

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


def test_a_long_pausing_of_races_is_not_taken_for_another_outage(time_machine):
    outages, server = [], Heartbeat()
    time_machine.move_to(timezone.now(), tick=False)
    server.start(lambda since, now: (outages.append(since), time_machine.shift(DEAD_AFTER * 2)))
    for seconds in 0, 60, 0:
        time_machine.shift(seconds)
        server.beat(timezone.now())
    assert len(outages) == 1

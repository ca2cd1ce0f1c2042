import pytest
import time_machine
from django.utils import timezone

from games.live.heartbeat import Heartbeat, heartbeat
from games.races.services.lifecycle import pause_races


@pytest.fixture
def clock(db):
    """Time stands still until it is shifted."""
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def serving(clock, monkeypatch):
    """This process has a server's heartbeat, which `racing.run_clock` keeps up."""
    monkeypatch.setattr(heartbeat, "__dict__", vars(Heartbeat()))
    heartbeat.start(pause_races)
    heartbeat.beat(timezone.now())

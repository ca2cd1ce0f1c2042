import time
from datetime import timedelta

import pytest
from django.utils import timezone

from games.live import presence
from games.live.models import Presence
from tests.consumers import run

pytestmark = pytest.mark.django_db(transaction=True)


class Line:
    """As much of a socket as a lease needs."""

    def __init__(self, can_ping=True):
        self.can_ping, self.heard_at, self.pings = can_ping, time.time(), 0

    def on_close(self, cleanup, *arguments):
        self.close = lambda: cleanup(*arguments)

    async def ping(self):
        self.pings += 1


@pytest.fixture
def renewed_after(time_machine):
    """The holders whose leases are renewed so many seconds on."""
    time_machine.move_to(timezone.now(), tick=False)

    def renew(leases, seconds):
        time_machine.shift(timedelta(seconds=seconds))
        run(leases.renew_due())
        return set(presence.present("", timezone.now() - timedelta(milliseconds=1)))

    return renew


@pytest.fixture
def leases(monkeypatch):
    monkeypatch.setattr(presence, "in_background", lambda loop: loop.close())
    return presence.Leases()


def test_a_lease_is_renewed_once_a_period_however_many_pages_hold_it(leases, renewed_after):
    for page in (first := Line()), (second := Line()):
        leases.hold(page, Presence(id="ann", holder="ann"), 20)
    assert renewed_after(leases, 2) == {"ann"}
    first.close()
    second.close()
    leases.hold(third := Line(), Presence(id="ann", holder="ann"), 20)
    assert [renewed_after(leases, seconds) for seconds in (19, 2)] == [set(), {"ann"}]
    third.close()
    assert renewed_after(leases, 21) == set()


def test_silence_ends_a_lease_only_where_the_server_can_ping(leases, renewed_after):
    lines = {"pinged": Line(), "not pinged": Line(can_ping=False)}
    for name, line in lines.items():
        leases.hold(line, Presence(holder=name), must_answer=True)
    assert renewed_after(leases, 2) == {"pinged", "not pinged"}
    assert (renewed_after(leases, 2), lines["pinged"].pings) == ({"not pinged"}, 1)


def test_a_lease_that_was_deleted_is_not_brought_back(leases, renewed_after):
    leases.hold(Line(), Presence.objects.create(holder="ann"))
    Presence.objects.all().delete()
    assert renewed_after(leases, 2) == set()

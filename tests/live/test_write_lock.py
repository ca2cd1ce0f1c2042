import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from games.live.threads import own_thread
from games.players.models import Player
from tests import make
from tests.servers import eventually

pytestmark = [pytest.mark.sqlite, pytest.mark.django_db(transaction=True)]


def threads_waiting():
    running = (frame.f_code.co_name for frame in sys._current_frames().values())
    return sum(name == "_wait_for_turn" for name in running)


def test_on_sqlite_an_urgent_thread_writes_ahead_of_those_that_were_waiting():
    order = []

    def write(name):
        with transaction.atomic():
            order.append(name)
        connection.close()

    with ThreadPoolExecutor(4) as pages, own_thread("journal", urgent=True) as journal:
        with transaction.atomic():
            waiting = [pages.submit(write, "page") for _ in range(4)]
            eventually(lambda: threads_waiting() == 4)
            waiting.append(journal.submit(write, "move"))
            eventually(lambda: threads_waiting() == 5)
        for each in waiting:
            each.result()
    assert order.index("move") <= 1


def test_a_failed_transaction_gives_up_its_turn():
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        make.player(str(1 / 0))
    with ThreadPoolExecutor() as other:
        other.submit(lambda: (make.player(), connection.close())).result(10)
    assert Player.objects.count() == 1

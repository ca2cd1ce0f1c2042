import pytest
from django.db import InternalError, transaction

from games.web.outages import after_commit


@pytest.mark.parametrize(("error", "level"), [(InternalError, "WARNING"), (KeyError, "ERROR")])
def test_a_failure_after_a_commit_is_logged_and_stops_no_later_work(
    transactional_db, caplog, error, level
):
    def fail():
        raise error

    done = []
    with transaction.atomic():
        after_commit(fail)
        after_commit(lambda: done.append("later"))
    assert (done, [record.levelname for record in caplog.records]) == (["later"], [level])

import gzip
import os
import subprocess

import orjson
import pytest

from games.cards.engine.moves import parse_move
from tests import make
from tests.bots import Bot
from tests.faults.racers import start_race
from tests.positions import ending
from tests.regular import regular
from tests.servers import MANAGE, Postgres, Server, eventually

pytestmark = pytest.mark.django_db(transaction=True)


def solitaire(*arguments, **variables):
    command = [*MANAGE, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


def rows_in(file):
    with gzip.open(file) as lines:
        _, *batches = map(orjson.loads, lines)
    return {
        (batch["table"], orjson.dumps(row, option=orjson.OPT_SORT_KEYS))
        for batch in batches
        for row in batch["rows"]
    }


@pytest.fixture
def new_site(tmp_path):
    """On PostgreSQL. So the pass on SQLite tests the move from the one to the other."""
    with Postgres() as postgres:
        yield {"DATABASE_URL": postgres.url, "SOLITAIRE_DATA_DIR": str(tmp_path / "new")}


@pytest.mark.slow
def test_a_backup_taken_during_play_restores_whole(site, stores, new_site, tmp_path):
    regular()
    racer, _ = racers = start_race(site, site)
    for each in racers:
        each.pause, each.allowed = 0.2, len(each.moves) - 1
    eventually(lambda: racer.acked > 3)
    acked = racer.acked
    assert solitaire("backup", tmp_path / "first", **stores).returncode == 0
    assert racer.acked > acked
    for each in racers:
        each.give_up_at = 0

    assert solitaire("restore", tmp_path / "first", **new_site).stderr == ""
    solitaire("backup", tmp_path / "second", **new_site)
    first, second = rows_in(tmp_path / "first"), rows_in(tmp_path / "second")
    assert second <= first
    assert {table for table, _ in first - second} <= {"deals_deal"}  # The pool is discarded.
    with Server("--no-worker", **new_site) as restored:
        bot = Bot(restored.url, racer.token)
        with bot.join(racer.game.id) as line:
            seq = line.state["seq"]
            assert seq >= acked
            assert line.move(seq + 1, racer.moves[seq])["type"] == "ack"
        assert bot.post("/races", variant="steve").status_code == 200


@pytest.mark.sqlite
def test_a_backup_from_before_a_migration_is_migrated_as_it_is_restored(tmp_path):
    old, new = ({"SOLITAIRE_DATA_DIR": str(tmp_path / name)} for name in "ab")
    make_a_race = (
        "from django.core.management import call_command; from tests.races import racing;"
        "call_command('migrate'); racing.started(); call_command('migrate', 'races', '0001')"
    )
    assert "Unapplying races.0002" in solitaire("shell", "-c", make_a_race, **old).stdout
    solitaire("backup", tmp_path / "backup", **old)
    assert solitaire("restore", tmp_path / "backup", **new).returncode == 0
    read = "print(Race.objects.get().rating_withheld, Seat.objects.count())"
    assert solitaire("shell", "-v0", "-c", read, **new).stdout == "False 2\n"


@pytest.mark.sqlite
def test_a_restore_brings_the_generated_secret_and_refuses_what_would_lose_data(stores, tmp_path):
    make.moves(make.game(ending("stewart", "KD", "QD")), [parse_move("t2>f")])
    old, new = ({"SOLITAIRE_DATA_DIR": str(tmp_path / name), "SECRET_KEY": ""} for name in "ab")
    backup, cut = tmp_path / "backup", tmp_path / "cut"
    solitaire("backup", backup, **old | stores)
    cut.write_bytes(backup.read_bytes()[:-20])

    assert "Nothing was restored" in solitaire("restore", cut, **new).stderr
    assert solitaire("restore", backup, **new).returncode == 0
    assert (tmp_path / "b/secret").read_text() == (tmp_path / "a/secret").read_text()
    assert "has players already" in solitaire("restore", backup, **new).stderr
    solitaire("backup", tmp_path / "again", **new)
    assert rows_in(tmp_path / "again") == rows_in(backup)

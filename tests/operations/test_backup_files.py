"""What `backup` and `restore` do with a wrong file. tests/faults has the whole round trip."""

import gzip
from concurrent.futures import ThreadPoolExecutor

import orjson
import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.deals.models import Deal
from games.operations import backups
from tests import make
from tests.positions import ending

pytestmark = [pytest.mark.sqlite, pytest.mark.django_db(transaction=True)]


def test_a_backup_replaces_nothing_but_an_earlier_one(tmp_path):
    backup, database = tmp_path / "backup", tmp_path / "solitaire.sqlite3"
    database.write_text("SQLite format 3")
    backup.touch()
    for _ in range(2):
        call_command("backup", backup)
    for other in database, tmp_path:
        with pytest.raises(CommandError, match="is not a backup"):
            call_command("backup", other)
    assert database.read_text() == "SQLite format 3"
    assert set(tmp_path.iterdir()) == {backup, database}
    assert backup.stat().st_mode & 0o777 == 0o600


def test_a_damaged_backup_is_refused_and_changes_nothing(tmp_path):
    deal, file = make.deal_of(ending("stewart", "KD")), tmp_path / "backup"
    call_command("backup", file)
    header, *batches = map(orjson.loads, gzip.decompress(file.read_bytes()).splitlines())
    for lines in (
        [header, *batches, {"table": "unheard of"}],
        [header, {"table": "deals_deal", "columns": ["opens_at"], "rows": [["never"]]}],
        [header, *batches, *batches],
    ):
        file.write_bytes(gzip.compress(b"\n".join(map(orjson.dumps, lines))))
        with pytest.raises(CommandError, match=r"Nothing was restored.*damaged"):
            call_command("restore", file)
        assert Deal.objects.get() == deal


def test_others_write_all_through_a_backup_which_is_still_of_one_moment(tmp_path, monkeypatch):
    def write():
        make.deal_of(ending("stewart", "KD"))
        connection.close()

    def write_before_each_table(model, columns=backups._columns):
        with ThreadPoolExecutor(1) as other:
            other.submit(write).result()
        return columns(model)

    before = backups.back_up(tmp_path / "backup")
    monkeypatch.setattr(backups, "_columns", write_before_each_table)
    assert backups.back_up(tmp_path / "backup") == before
    assert Deal.objects.count() > 20

"""What `backup` and `restore` do with a wrong file. tests/faults has the whole round trip."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import orjson
import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from games.accounts.deletion import continue_deletions, delete_account
from games.deals.models import Deal
from games.operations import backups
from games.players.models import Player
from games.races.services import seating
from tests import make
from tests.positions import ending
from tests.races import racing

pytestmark = [pytest.mark.sqlite, pytest.mark.django_db(transaction=True)]


def test_a_backup_replaces_nothing_but_an_earlier_one(tmp_path):
    backup, database = tmp_path / "backup", tmp_path / "solitaire.sqlite3"
    database.write_text("SQLite format 3")
    backup.touch()
    for _ in range(2):
        call_command("backup", backup)
    photos, cut = tmp_path / "photos.tar.gz", tmp_path / "cut.gz"
    photos.write_bytes(gzip.compress(b"\x89PNG\n" * 100))
    cut.write_bytes(photos.read_bytes()[:12])
    for other in database, photos, cut, tmp_path:
        with pytest.raises(CommandError, match="is not a backup"):
            call_command("backup", other)
    assert database.read_text() == "SQLite format 3"
    assert set(tmp_path.iterdir()) == {backup, database, photos, cut}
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


def lose_the_database_and_restore(file):
    call_command("flush", interactive=False)
    call_command("restore", file)


def test_after_a_restore_no_race_gets_cards_that_may_have_been_played_since(tmp_path, capsys):
    [playing, _], _ = racing.started(), racing.stock(3) + racing.stock_runs()
    [waiting] = racing.room(make.player(), size=2)
    assert racing.race_of(waiting).deal
    call_command("backup", tmp_path / "backup")
    lose_the_database_and_restore(tmp_path / "backup")
    assert Deal.objects.get() == racing.race_of(playing).deal
    said = capsys.readouterr().out
    assert "seen since: 4." in said
    assert f"{timezone.now().date()}" in said.partition("attempt it again")[2]

    [fresh] = racing.stock()
    racing.start(waiting, seating.join(waiting.race_id, make.player(), timezone.now()))
    assert racing.race_of(waiting).deal == fresh


def test_an_account_deleted_since_the_backup_does_not_return(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    gone, _ = make.player("Gone"), make.player("Kept")
    make.game(ending("stewart", "KD"), gone)
    call_command("backup", tmp_path / "backup")
    delete_account(gone, timezone.now())
    lose_the_database_and_restore(tmp_path / "backup")
    assert Player.objects.get(is_active=True).name == "Kept"
    continue_deletions(timezone.now() + timedelta(minutes=1))
    assert not gone.games.exists()


def test_a_restore_leaves_another_sites_database_alone(tmp_path):
    call_command("backup", tmp_path / "backup")
    recorder = MigrationRecorder(connection)
    recorder.record_applied("shop", "0001_initial")
    try:
        with pytest.raises(CommandError, match="another site"):
            call_command("restore", tmp_path / "backup")
    finally:
        recorder.record_unapplied("shop", "0001_initial")

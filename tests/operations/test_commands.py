import os
import subprocess

import pytest
from django.core.management import call_command

from tests.servers import MANAGE


@pytest.fixture
def solitaire(tmp_path):
    def run(*arguments, **variables):
        command = [*MANAGE, *arguments, "--data-dir", tmp_path]
        variables = os.environ | variables
        return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=90)

    return run


def complaint(done):
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    return line


@pytest.mark.parametrize("name", ["SOLITAIRE_LIMITS", "SOLITAIRE_URL", "DATABASE_URL", "REDIS_URL"])
def test_a_bad_variable_is_named(solitaire, name):
    assert name in complaint(solitaire("serve", **{name: "example.org"}))


def test_the_commands_set_up_a_new_folder_and_name_what_they_refuse(solitaire):
    assert len(solitaire("create_player", "Ünal", SOLITAIRE_LIMITS=" OFF ").stdout.split()) == 1
    assert "taken" in complaint(solitaire("create_player", " ÜNAL "))
    assert "no game 'absent'" in complaint(solitaire("show_game", "absent"))


def test_an_operator_can_be_made_before_the_first_start(solitaire):
    made = solitaire("createsuperuser", "--no-input", "--name", "Ada")
    assert (made.stdout, made.stderr) == ("Superuser created successfully.\n", "")


def test_changing_a_password_before_the_first_start_names_the_missing_account(solitaire):
    assert "'Ada' does not exist" in complaint(solitaire("changepassword", "Ada"))


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_an_sqlite_too_old_to_store_a_move_is_refused_at_the_start(solitaire, tmp_path, command):
    claim = "import sqlite3 as s; s.sqlite_version, s.sqlite_version_info = '3.34.1', (3, 34, 1)"
    (tmp_path / "sitecustomize.py").write_text(claim)
    refusal = complaint(solitaire(command, PYTHONPATH=str(tmp_path)))
    assert "SQLite 3.34.1, and moves need 3.35" in refusal


def test_a_player_made_with_the_bot_flag_is_a_bot(transactional_db, client, capsys):
    call_command("create_player", "Robo", "--bot")
    headers = {"Authorization": f"Bearer {capsys.readouterr().out.strip()}"}
    assert client.get("/api/v1/me", headers=headers).json()["bot"] is True

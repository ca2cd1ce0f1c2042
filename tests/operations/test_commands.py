import os
import subprocess

import pytest

from tests.servers import MANAGE


@pytest.fixture
def solitaire(tmp_path):
    def run(*arguments, **variables):
        command = [*MANAGE, *arguments, "--data-dir", tmp_path]
        return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)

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

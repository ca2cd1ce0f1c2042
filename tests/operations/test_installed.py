"""The built wheel, installed outside the checkout, from its first start to its last."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest

from tests.bots import Bot
from tests.servers import ROOT, Server, eventually

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("installed"), pytest.mark.timeout(1200)]


@pytest.fixture(scope="module")
def solitaire(tmp_path_factory):
    """The command, in an environment that borrows only our dependencies."""
    folder = tmp_path_factory.mktemp("installed")
    python = folder / "venv/bin/python"

    def run(*command):
        subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True, cwd=ROOT)

    run("hatchling", "build", "-t", "wheel", "-d", folder)
    run("venv", "--without-pip", folder / "venv")
    run("pip", "--python", python, "install", "--no-deps", "--no-index", *folder.glob("*.whl"))
    [packages] = folder.glob("venv/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert not [*packages.rglob("*.nb[ic]")]  # So its first start compiles the solver.
    return [str(folder / "venv/bin/solitaire")]


@pytest.fixture(scope="module")
def first_start(solitaire, tmp_path_factory):
    """What a first start was seen to do, and the data folder that it left."""
    data = tmp_path_factory.mktemp("data")
    with Server(solitaire=solitaire, SECRET_KEY="", SOLITAIRE_DATA_DIR=str(data)) as server:
        workers = len(workers_of(server))
        eventually(server.is_healthy, seconds=900)
        stays = worker_of(server).cmdline()
        eventually(lambda: f"play at {server.url}/" in server.output)
        assert "Traceback" not in server.output
    return SimpleNamespace(data=data, workers=workers, stays=stays)


@pytest.fixture
def installed(solitaire, first_start, tmp_path):
    data = shutil.copytree(first_start.data, tmp_path / "data")
    with Server(solitaire=solitaire, SECRET_KEY="", SOLITAIRE_DATA_DIR=str(data)) as server:
        eventually(server.is_healthy)
        yield server


def workers_of(server):
    return [
        child for child in psutil.Process(server.process.pid).children() if not has_ended(child)
    ]


def worker_of(server):
    """The one that stays, once there is no other."""
    [worker] = eventually(lambda: len(workers := workers_of(server)) == 1 and workers, seconds=300)
    return worker


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_it_runs_from_the_wheel_alone(installed, solitaire):
    where = installed.run("shell", "-v0", "-c", "import games; print(games.__file__)")
    assert Path(where).is_relative_to(Path(solitaire[0]).parent.parent)
    eventually(lambda: f"play at {installed.url}/" in installed.output)


def test_pages_come_with_their_static_files(installed):
    with httpx.Client(base_url=installed.url, follow_redirects=True, timeout=30) as browser:
        home = browser.get("/")
        form = {"variant": "steve", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        table = browser.post("/practice", data=form).raise_for_status()
        files = set(re.findall(r'"(/static/[^"#]+)', home.text + table.text))
        assert any(file.endswith("play/table.js") for file in files)
        for file in files:
            assert "immutable" in browser.get(file).raise_for_status().headers["Cache-Control"]


def test_a_new_player_wins_the_daily_with_the_commands(installed):
    bot = Bot(installed.url, installed.run("create_player", "Ünal").strip())
    game = bot.post("/daily/stewart").raise_for_status().json()
    start = json.loads(installed.run("show_game", game["id"]))["start"]
    (installed.folder / "deal").write_text(json.dumps(start))
    moves = json.loads(installed.run("solve", "deal"))["moves"]
    with bot.join(game["id"]) as line:
        assert line.play(moves)[-1]["status"] == "won"
    assert json.loads(installed.run("show_game", game["id"])) == {"start": start, "moves": moves}


def test_a_second_worker_shares_the_first_start_and_then_ends(first_start):
    assert first_start.workers == min(2, os.cpu_count())
    assert "--until-ready" not in first_start.stays


def test_a_dead_worker_is_replaced(installed):
    (worker := worker_of(installed)).kill()
    eventually(lambda: worker_of(installed) != worker)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_stopping_the_server_stops_its_worker_and_loses_nothing(installed, stop):
    bot = Bot(installed.url)
    game = bot.post("/games", variant="steve", shuffle="plain").json()
    worker = worker_of(installed)
    with bot.join(game["id"]) as line:
        line.move(1, "deal")
        installed.process.send_signal(stop)
        assert installed.process.wait(20) == (0 if stop == signal.SIGINT else -stop)
    eventually(lambda: has_ended(worker))
    installed.start()
    assert installed.is_healthy()
    assert len(workers_of(installed)) == 1
    with bot.join(game["id"]) as line:
        assert line.state["seq"] == 1
    assert "Traceback" not in installed.output

"""Machines unlike a developer's: old libraries, another processor, nowhere to write."""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest
import yaml

from tests.bots import Bot
from tests.servers import ROOT, Server, eventually, program


def uv(*arguments, **variables):
    command = [program("uv"), *arguments]
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stderr


@pytest.fixture
def read_only(tmp_path):
    """The variables of a copy of the source in which nothing can be cached, run with no home.

    Permissions would not stop root, so a file stands where each folder would be made.
    """
    copy = tmp_path / "source"
    for folder in ("games", "solitaire_site", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for package in [*copy.glob("games/cards/**/__init__.py")]:
        (blocked := package.with_name("__pycache__")).touch()
    return {"PYTHONPATH": str(copy), "HOME": str(blocked)}


@pytest.fixture(autouse=True)
def no_cache_folder(monkeypatch):
    for name in ("XDG_CACHE_HOME", "NUMBA_CACHE_DIR"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.slow
@pytest.mark.timeout(1200)
def test_the_oldest_libraries_allowed_play_a_proved_deal_from_a_read_only_install(
    tmp_path, read_only
):
    """One test for both, since each needs the solver compiled from nothing."""
    python, data = tmp_path / "venv/bin/python", tmp_path / "data"
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    uv("pip", "install", "--python", python, "--resolution=lowest-direct", "-r", "pyproject.toml")
    solitaire = [python, "-m", "solitaire_site"]
    with Server(solitaire=solitaire, SOLITAIRE_DATA_DIR=str(data), **read_only) as server:
        eventually(lambda: "Ready" in server.output or "Traceback" in server.output, 900)
        assert "Traceback" not in server.output
        home = httpx.get(server.url, timeout=30).raise_for_status()
        httpx.get(server.url + re.search(r'"(/static/[^"#]+)', home.text)[1]).raise_for_status()
        bot = Bot(server.url)
        with bot.join(bot.post("/daily/steve").raise_for_status().json()["id"]) as line:
            assert line.move(1, "deal")["type"] == "ack"
        assert "Traceback" not in server.output
    assert any(data.glob("cache/numba/*/*.nbc"))


def test_the_solver_loads_with_not_even_a_data_folder_to_cache_in(tmp_path, read_only):
    load = [sys.executable, "-c", "import games.cards.building.solver"]
    assert subprocess.run(load, cwd=tmp_path, env=os.environ | read_only).returncode == 0


@pytest.mark.parametrize(
    "platform",
    [
        "x86_64-apple-darwin",
        "aarch64-apple-darwin",
        "aarch64-manylinux_2_31",
        "x86_64-manylinux_2_31",
    ],
)
def test_the_lock_needs_no_compiler(tmp_path, platform):
    plan = uv(
        *["sync", "--frozen", "--dry-run", "--no-dev", "--no-install-project", "--no-build"],
        *["--python", sys.executable, "--python-platform", platform],
        UV_PROJECT_ENVIRONMENT=str(tmp_path / "venv"),
        MACOSX_DEPLOYMENT_TARGET="15.0",
    )
    assert "+ numba==" in plan


def test_the_compose_network_takes_ipv6_visitors_as_they_come():
    command = [program("docker-compose"), "-f", ROOT / "docker-compose.yml", "config"]
    variables = os.environ | {"POSTGRES_PASSWORD": "unused"}
    config = yaml.safe_load(subprocess.check_output(command, env=variables))
    networks = config["services"]["proxy"].get("networks", ["default"])
    assert all(config["networks"][name]["enable_ipv6"] for name in networks)

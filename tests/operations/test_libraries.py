"""What games/operations/server assumes of the insides of Daphne, Twisted and Autobahn.

Run these before raising a pin. The size and flood guards are in test_guards.py, and what the
PostgreSQL backend assumes of Django is in tests/faults/test_database.py.
"""

import os
import socket
import subprocess
import sys
import tomllib
from importlib.metadata import version

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.version import Version
from websockets.exceptions import ConnectionClosed

from tests.bots import Line
from tests.servers import ROOT, Process, eventually

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("libraries")]


class Probe(Process):
    def __init__(self):
        super().__init__()
        variables = {"DJANGO_SETTINGS_MODULE": "solitaire_site.settings", "PYTHONPATH": str(ROOT)}
        self.options = {"env": os.environ | variables}

    def command(self):
        return [sys.executable, "-m", "tests.operations.probe", str(self.port)]

    def open(self, path):
        return Line(f"ws://127.0.0.1:{self.port}{path}")


@pytest.fixture
def probe():
    with Probe() as running:
        yield running


@pytest.fixture(scope="module")
def facts():
    with Probe() as alone, alone.open("/facts") as line:
        line.next()
        return line.next()["is"]


@pytest.mark.parametrize("library", ["autobahn", "daphne", "django", "twisted"])
def test_the_pin_allows_no_later_feature_release_than_the_one_tested(library):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pin = next(each for each in map(Requirement, listed) if each.name == library).specifier
    tested = Version(version(library))
    assert f"{tested.major}.{tested.minor + 1}" not in pin


def test_each_method_that_we_override_is_still_the_librarys(facts):
    producer = ["pauseProducing", "resumeProducing", "stopProducing"]  # Twisted's IPushProducer.
    # Those of the server, a request and a socket.
    assert facts["new_methods"] == ["serve", "wait_for_room", *producer, *producer]


def test_daphne_takes_the_loop_that_we_choose(facts):
    assert facts["loop"] == "uvloop"


def test_a_socket_keeps_its_handshake_and_read_size_where_we_replace_them(facts):
    assert facts["has_handshake"]
    assert facts["read_size"] > 8192


def test_the_request_that_became_a_socket_is_forgotten(facts):
    assert facts["kept"] == ["BoundedSocket"]


def test_a_body_of_unknown_length_opens_no_file(probe):
    assert httpx.post(f"http://127.0.0.1:{probe.port}", content=[b"a", b"b"]).text == "BytesIO"


def test_the_application_can_ping_and_hears_the_pong(probe):
    with probe.open("/ping") as line:
        assert line.next()["is"] == "websocket.pong"


def test_a_message_to_a_socket_that_is_closing_is_dropped_quietly(probe):
    with probe.open("/close") as line, pytest.raises(ConnectionClosed, match="4000"):
        line.next()
    eventually(lambda: "closed /close" in probe.output)


def test_a_client_that_never_reads_is_dropped(probe):
    with socket.create_connection(("127.0.0.1", probe.port)) as client:
        client.sendall(
            "GET /talk HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        eventually(lambda: "closed /talk" in probe.output)


def test_a_port_that_is_taken_is_named(probe):
    second = subprocess.run(probe.command(), capture_output=True, text=True, **probe.options)
    assert f"CommandError: Couldn't listen on 127.0.0.1:{probe.port}" in second.stderr


def test_stopping_lets_the_application_finish_and_tells_its_client_to_reconnect(probe):
    with probe.open("/ping") as line:
        line.next()
        probe.stop()
        with pytest.raises(ConnectionClosed, match="4503"):
            line.next()
        assert "closed /ping" in probe.output

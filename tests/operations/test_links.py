"""The machine's interfaces are stand-ins, so nothing here listens beyond loopback."""

from socket import AF_INET, AF_INET6
from types import SimpleNamespace

import psutil
import pytest
from django.template import RequestContext, Template

from games.cards.engine.rules import HEADLINE
from games.web.links import served_at
from tests import dailies, make
from tests.bots import Bot
from tests.positions import ending
from tests.servers import Server, eventually


@pytest.fixture(autouse=True)
def interfaces(monkeypatch, settings):
    settings.ALLOWED_HOSTS = ["*"]
    found = {
        "lo": ["127.0.0.1"],
        "docker0": ["172.17.0.1"],
        "unplugged": ["10.0.0.5"],
        "usb0": ["169.254.3.4"],
        "utun3": ["100.64.0.9"],
        "wlan0": ["fe80::1", "192.168.1.20"],
    }

    def address(text):
        return SimpleNamespace(address=text, family=AF_INET6 if ":" in text else AF_INET)

    up = {name: SimpleNamespace(isup=name != "unplugged") for name in found}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {n: map(address, found[n]) for n in found})
    return found


@pytest.fixture
def invitation(rf):
    """The link and the notice, on a page that was opened by this host."""

    def invitation(host):
        page = Template("{% link_to '/r/abc' %}|{% local_link_notice %}")
        link, notice = page.render(RequestContext(rf.get("/", HTTP_HOST=host))).split("|")
        return link, notice.strip()

    return invitation


@pytest.mark.parametrize("listens", ["0.0.0.0", "::"])
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::1]", "0.0.0.0"])
def test_a_page_opened_by_loopback_links_to_the_network(settings, invitation, listens, host):
    settings.LISTEN_HOST = listens
    assert invitation(f"{host}:8000") == ("http://192.168.1.20:8000/r/abc", "")
    assert served_at(8000) == "http://192.168.1.20:8000"


def test_a_host_that_others_can_open_is_kept(settings, invitation):
    settings.LISTEN_HOST = "0.0.0.0"
    assert invitation("study.local:8000") == ("http://study.local:8000/r/abc", "")


def test_the_public_address_comes_first(settings, invitation):
    settings.LISTEN_HOST, settings.SITE_URL = "0.0.0.0", "https://example.org"
    assert invitation("localhost") == ("https://example.org/r/abc", "")
    assert served_at(8000) == "https://example.org"


def test_a_link_that_no_other_device_can_open_says_what_to_change(settings, invitation, interfaces):
    link, notice = invitation("127.0.0.1:8000")
    assert link == "http://127.0.0.1:8000/r/abc"
    assert "only on this computer" in notice
    assert "--host 0.0.0.0" in notice

    settings.LISTEN_HOST = "0.0.0.0"
    del interfaces["wlan0"]
    assert "connect it to their network" in invitation("127.0.0.1:8000")[1]
    assert served_at(8000) == "http://127.0.0.1:8000"

    settings.SITE_URL = "https://localhost"
    assert "SOLITAIRE_URL" in invitation("localhost")[1]


STAND_INS = """
import daphne.endpoints, psutil, socket, types
daphne.endpoints.build_endpoint_description_strings = (
    lambda host, port: [f"tcp:port={port}:interface=127.0.0.1"]
)
address = types.SimpleNamespace(family=socket.AF_INET, address="192.168.1.20")
psutil.net_if_addrs = lambda: {"wlan0": [address]}
psutil.net_if_stats = lambda: {"wlan0": types.SimpleNamespace(isup=True)}
"""


@pytest.mark.sqlite
def test_a_server_for_all_addresses_prints_and_invites_to_its_own(
    stores, transactional_db, tmp_path
):
    (tmp_path / "sitecustomize.py").write_text(STAND_INS)
    for rules in HEADLINE:
        for ago in -1, 0, 1:  # Each date that may be open somewhere.
            dailies.daily(rules.id, ago)
        make.deal_of(ending(rules.id, "KC"), "t1>f", in_pool=True)
    with Server("--no-worker", "--host", "0.0.0.0", PYTHONPATH=str(tmp_path), **stores) as server:
        address = f"http://192.168.1.20:{server.port}/"
        eventually(lambda: "Ready" in server.output)
        assert f"play at {address} " in server.output
        assert Bot(server.url).post("/races", variant="steve").json()["url"].startswith(address)

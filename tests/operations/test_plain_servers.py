"""The site under Daphne's own command and `runserver`, with none of `serve`'s tuning."""

import re
import sys

import httpx
import pytest

from tests.bots import Bot
from tests.races import racing
from tests.servers import MANAGE, ROOT, Server

pytestmark = pytest.mark.django_db(transaction=True)


class Daphne(Server):
    def command(self):
        application = "solitaire_site.asgi:application"
        return [sys.executable, "-m", "daphne", "-p", str(self.port), application]


class RunServer(Server):
    def command(self):
        return [*MANAGE, "runserver", "--noreload", str(self.port)]


@pytest.mark.parametrize("kind", [Daphne, RunServer])
def test_pages_static_files_and_a_whole_race(kind, stores):
    racing.stock()
    with kind(**stores, SOLITAIRE_LIMITS="off", PYTHONPATH=str(ROOT)) as server:
        home = httpx.get(server.url, timeout=30).raise_for_status()
        httpx.get(server.url + re.search(r'"(/static/[^"#]+)', home.text)[1]).raise_for_status()
        host, friend = Bot(server.url), Bot(server.url)
        race = host.post("/races", variant="stewart").json()
        seat = friend.post(f"/races/{race['id']}/join").json()
        with host.join(race["game"]) as first, friend.join(seat["game"]) as second:
            for line in first, second:
                line.send("ready", ready=True)
            first.next("state", status="playing")
            first.play(racing.SOLUTION)
            assert [player["rank"] for player in second.next("result")["players"]] == [1, 2]
        assert "Traceback" not in server.output

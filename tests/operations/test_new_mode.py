"""A mode is one app and one line: examples/sprint, on a copy of the site with that line changed."""

import shutil
import sys

import httpx
import pytest
from django.conf import settings

from games.play.models import Game
from games.players.credentials import issue_token
from tests import make
from tests.bots import Bot
from tests.races import racing
from tests.servers import ROOT, eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def server(serve, transactional_db, tmp_path):
    shutil.copytree(ROOT / "solitaire_site", tmp_path / "solitaire_site")
    for unchanged in "examples", "games", "templates":
        (tmp_path / unchanged).symlink_to(ROOT / unchanged)
    settings = tmp_path / "solitaire_site/settings.py"
    settings.write_text(settings.read_text().replace("MODES = [", 'MODES = ["examples.sprint", '))
    command = [sys.executable, "-m", "solitaire_site"]
    with serve(solitaire=command, PYTHONPATH=str(tmp_path)) as running:
        yield running


def test_a_new_mode_is_played_to_a_win_and_shown_on_the_shared_pages(site, client):
    client.force_login(player := make.player())
    cookies = {settings.SESSION_COOKIE_NAME: client.cookies[settings.SESSION_COOKIE_NAME].value}
    bot = Bot(site.url, issue_token(player))
    racing.stock(2)

    with httpx.Client(base_url=site.url, cookies=cookies, timeout=30) as browser:

        def page(path):
            return browser.get(path, follow_redirects=True).raise_for_status().text

        page("/sprint")
        form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        table = browser.post("/sprint", data=form).headers["location"]
        id = table.removeprefix("/sprint/")
        assert f"{table}/outcome" in page(table)
        assert f'href="{table}"' in page("/")
        assert "Sprint" in page("/")

        with bot.join(id) as line:
            assert line.play(racing.SOLUTION)[-1]["status"] == "won"
        eventually(lambda: not Game.objects.get(id=id).follow_up_due)
        assert "You won in" in page(f"{table}/outcome")
        assert table not in page("/")
        eventually(lambda: "Sprint" in page(f"/players/{player.id}"))
        assert "Replay" in page(f"/replays/{id}")
        assert '"kind":"sprint"' in page("/account/export")

    with bot.join(bot.post("/sprints").json()["id"]) as line:
        assert line.state["status"] == "playing"

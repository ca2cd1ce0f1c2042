"""What is cached, shared or fetched by another program is still in its reader's language."""

import html
import re

import pytest
from django.test import Client

from games.leaderboards.boards import Board
from games.leaderboards.consumers import Viewer, messages_for
from tests import dailies, make

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def reader(language, player=None):
    client = Client(headers={"Accept-Language": language})
    if player:
        client.force_login(player)
    return client


@pytest.mark.parametrize(
    ("path", "english", "german"),
    [
        ("/", ["Leaderboards", "</bdi> leads"], ["Ranglisten", "</bdi> führt"]),
        (
            "/leaderboards",
            ["Fewest moves", "to score", "1:00.0"],
            ["Wenigste Züge", "dafür", "1:00,0"],
        ),
        ("/daily/games/{game}", [">recorded<"], [">Aufnahme<"]),
    ],
)
def test_what_is_cached_for_one_language_is_not_shown_in_another(path, english, german):
    dailies.result(make.player())
    attempt = dailies.start(make.player())
    for language, own, other in ("en", english, german), ("de", german, english):
        page = reader(language, attempt.player).get(path.format(game=attempt.game_id)).text
        assert [text for text in own + other if text in page] == own


def test_a_live_board_is_drawn_in_each_viewers_language():
    dailies.result(make.player())
    viewers = [Viewer(1, None, language) for language in ("en", "ja")]
    messages = messages_for(Board.named("daily-stewart-2027-03-10"), viewers)
    assert [("1 player" in m["html"], "1人" in m["html"]) for m in messages.values()] == [
        (True, False),
        (False, True),
    ]


def test_a_share_is_in_its_senders_language_and_its_link_in_each_readers():
    attempt = dailies.result(make.player("Ada"))
    text = reader("de", attempt.player).get("/daily/stewart").context["share_text"]
    assert text.startswith("Tagesspiel Stewart · 10. M")
    assert "50 Züge" in text
    pages = [reader(language).get(text.split()[-1]).text for language in ("en", "ja")]
    assert ("Ada won in 1:00." in pages[0], "Adaさんが1:00でクリア。" in pages[1]) == (True, True)
    pictures = {Client().get(re.search('og:image" content="(.*?)"', p)[1]).content for p in pages}
    assert len(pictures) == 2


def test_a_calendar_that_subscribes_gets_the_language_of_the_page_that_gave_its_link():
    page = reader("de").get("/daily/stewart/reminder").text
    link = html.unescape(re.search('id="feed" value="(.*?)"', page)[1])
    assert "SUMMARY:Tagesspiel Stewart" in Client().get(link).text
    assert "SUMMARY:Daily Stewart" in reader("de").get("/daily/stewart/calendar.ics").text

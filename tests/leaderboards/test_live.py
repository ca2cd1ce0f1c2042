import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import InvalidStatus

from games.cards.engine.rules import STEWART, VARIANTS
from games.leaderboards import boards
from games.leaderboards.boards import DAILY, Board
from games.leaderboards.consumers import BoardAudience, Viewer, messages_for
from games.leaderboards.updates import standings
from tests import dailies, make
from tests.servers import eventually


def today():
    return Board(DAILY, STEWART, dailies.day())


def test_every_board_is_found_by_its_name():
    for kind in boards.OF_A_GAME + boards.OF_ALL_GAMES:
        for rules in VARIANTS.values():
            board = Board.around(kind, rules, dailies.day())
            assert Board.named(board.name) == board


@pytest.mark.django_db
@dailies.afternoon
def test_viewers_share_the_rows_and_each_is_sent_what_their_page_would_show(client):
    players = [dailies.result(make.player(), ms=30_000 + n // 2).player for n in range(30)]
    guest = dailies.result(make.guest()).player
    watching = [(None, 1), (guest, 1), (players[29], 1), (players[0], 2), (players[3], 1)]
    viewers = [Viewer(page, player and player.id, "en") for player, page in watching]
    messages = messages_for(today(), viewers)
    for (player, page), message in zip(watching, messages.values(), strict=True):
        if player:
            client.force_login(player)
        assert message["html"] in client.get(today().get_absolute_url(), {"page": page}).text
    with CaptureQueriesContext(connection) as asked:
        messages_for(today(), [Viewer(1, player.id, "en") for player in players])
    assert sum("JOIN" in query["sql"] for query in asked) == 2  # One for each page.
    assert "page 2 of 2" in messages_for(today(), [Viewer(9, None, "en")])[9, None, "en"]["html"]


def test_the_socket_answers_pings_and_pushes_rows_at_a_bounded_rate(bot):
    me = make.player("Ada")
    with bot(me).socket(f"/ws/v1/boards/{today().name}") as line:
        line.send("nonsense")
        line.send("ping")
        assert line.next() == {"type": "pong"}
        began = time.monotonic()
        for player in [*(make.player() for _ in range(7)), me]:
            dailies.result(player, update=False)
            eventually(lambda: not standings.stale.exists())
        while "Ada" not in (last := line.next("board"))["html"]:
            pass
        periods = (time.monotonic() - began) / BoardAudience.rest_seconds
    versions = [frame["version"] for frame in line.frames[1:]]
    assert versions == sorted({*versions})
    assert len(versions) <= periods + 2
    assert 'aria-current="true"' in last["html"]


def test_a_win_reaches_the_board_by_itself(bot):
    dailies.result(make.player(), update=False)
    eventually(lambda: bot().get("/daily/stewart/today/leaderboard").json()["total"] == 1)


def test_a_socket_for_no_board_or_page_is_refused(bot):
    viewer = bot()
    for name in "daily-snap", "daily-steve-2027-02-30", "longest?page=0", "longest?version=x":
        with pytest.raises(InvalidStatus):
            viewer.socket(f"/ws/v1/boards/{name}")

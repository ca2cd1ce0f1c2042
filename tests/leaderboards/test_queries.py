"""Each page's number of queries, which must not grow with what it shows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.cards.engine.rules import STEWART
from games.leaderboards import index
from games.leaderboards.leagues import services as leagues
from games.leaderboards.updates import queue_update, update_boards
from games.progress.updates import update_progress
from tests import dailies, make

pytestmark = [pytest.mark.django_db, dailies.afternoon]

BOARD = 8  # With the visitor on its first page, and whether to offer the ratings.
QUERIES = {
    "/leaderboards": BOARD + 3,
    "/leaderboards/stewart/today": BOARD + 2,  # Yesterday's winners.
    "/leaderboards/stewart/2027-03-09": BOARD + 1,  # Whether it had a deal.
    "/leaderboards/stewart/today/fewest-moves": BOARD,
    "/leaderboards/stewart/week/today": BOARD,
    "/leaderboards/stewart/month/today": BOARD,
    "/leaderboards/stewart/all-time": BOARD,
    "/leaderboards/stewart/ratings": BOARD - 1,
    "/leaderboards/streaks": BOARD,
    "/leaderboards/streaks/longest": BOARD,
    "/api/v1/daily/stewart/today/leaderboard": BOARD - 1,
    "/daily/stewart": 20,
    "/daily/stewart/2027-03-09": 21,
    "/daily/stewart/archive": 6,
    "/daily/games/{game}/outcome": 18,
    "/players/{rival}": 21,
    "/leagues/{league}": 7,
}


def test_each_page_makes_a_fixed_number_of_queries(client, monkeypatch):
    monkeypatch.setattr(index, "BUCKET", 8)
    me = make.player()
    league = leagues.found(me, "Ours", STEWART)
    dailies.result(me, ago=1, ms=90_000)
    game = dailies.result(me, ms=90_000).game_id
    me.ratings.create(variant="stewart", mu=0, sigma=1, value=1000, provisional=False)
    queue_update(me)
    client.force_login(me)

    def queries(path):
        with CaptureQueriesContext(connection) as asked:
            path = path.format(game=game, rival=rival.id, league=league.id)
            assert client.get(path).status_code == 200
        return len(asked)

    for newcomers in 3, 18:
        for rival in [make.player() for _ in range(newcomers)]:
            leagues.join(rival, league)
            rival.ratings.create(variant="stewart", mu=0, sigma=1, value=1500, provisional=False)
            for ago in range(3):
                dailies.result(rival, ago=ago)
        update_boards()
        update_progress()
        assert {path: queries(path) for path in QUERIES} == QUERIES

"""Each page's number of queries, which must not grow with what it shows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.rules import STEWART
from games.leaderboards import ladders
from games.leaderboards.settling import settle_all
from games.leagues import services as leagues
from tests import dailies, make

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("noon")]

BOARD = 11
QUERIES = {
    "/leaderboards": 8,
    "/leaderboards/stewart/today": BOARD,
    "/leaderboards/stewart/2027-03-09": BOARD + 1,  # Whether that day had a deal.
    "/leaderboards/stewart/today/fewest-moves": BOARD,
    "/leaderboards/stewart/week/today": BOARD,
    "/leaderboards/stewart/month/today": BOARD,
    "/leaderboards/stewart/all-time": BOARD,
    "/leaderboards/stewart/ratings": BOARD,
    "/leaderboards/streaks": BOARD,
    "/leaderboards/streaks/longest": BOARD,
    "/api/v1/daily/stewart/today/leaderboard": BOARD,
    "/daily/stewart": 22,
    "/daily/stewart/2027-03-09": 22,
    "/daily/stewart/archive": 7,
    "/daily/games/{game}/outcome": 17,
    "/players/{rival}": 11,
    "/leagues/{league}": 5,
}


def test_each_page_makes_a_fixed_number_of_queries(client, monkeypatch):
    monkeypatch.setattr(ladders, "SHELF", 8)
    me = make.player()
    league = leagues.found(me, "Ours", STEWART)
    dailies.result(me, ago=1, ms=90_000)
    game = dailies.result(me, ms=90_000).game_id
    me.ratings.create(variant="stewart", mu=0, sigma=1, value=1000, provisional=False)
    client.force_login(me)

    def queries(path):
        with CaptureQueriesContext(connection) as asked:
            path = path.format(game=game, rival=rival.id, league=league.id)
            assert client.get(path).status_code == 200
        return len(asked)

    for newcomers in 3, 24:
        for rival in [make.player() for _ in range(newcomers)]:
            leagues.join(rival, league)
            rival.ratings.create(variant="stewart", mu=0, sigma=1, value=1500, provisional=False)
            for ago in range(3):
                dailies.result(rival, ago=ago)
        settle_all()
        assert {path: queries(path) for path in QUERIES} == QUERIES

import json

import httpx
import pytest

from games.daily.export import BATCH
from games.daily.services import strike_off
from games.play.models import LoggedMove
from tests import dailies, make


def path(ago=2):
    return f"/api/v1/daily/stewart/{dailies.day(ago)}/games"


@pytest.mark.django_db
@dailies.afternoon
def test_an_open_day_or_one_with_no_deal_is_refused(client):
    dailies.daily()
    assert [client.get(path(ago)).status_code for ago in (0, 5)] == [409, 404]


def test_a_closed_day_streams_its_deal_and_only_its_public_games(site):
    def result(player, **figures):
        return dailies.result(player, ago=2, update=False, **figures)

    shown = [result(make.player()) for _ in range(BATCH)]
    shown.append(result(make.player("Deep", is_bot=True)))
    for seq in 2, 1:
        LoggedMove.objects.create(game=shown[-1].game, seq=seq, move=f"t{seq}>f", at_ms=seq * 10)
    result(make.player(is_hidden=True))
    result(make.guest())
    result(make.player(), held=True)
    strike_off(result(make.player()))
    deal, *games, end = map(json.loads, httpx.get(site.url + path()).text.splitlines())
    assert deal["start"] == shown[0].daily.deal.cards
    assert sorted(game["id"] for game in games) == sorted(each.game_id for each in shown)
    assert end == {"type": "end", "games": BATCH + 1}
    [bot] = [game for game in games if game["bot"]]
    assert (bot["name"], bot["moves"], bot["times_ms"]) == ("Deep", ["t1>f", "t2>f"], [10, 20])

import json

import httpx
import pytest

from games.daily.export import BATCH
from games.players.models import Player
from tests import dailies, make


@pytest.mark.sqlite  # Which stores a name of any length.
def test_a_streamed_answer_is_made_no_faster_than_its_client_reads(site):
    for _ in range(2 * BATCH + 1):
        player = dailies.result(make.player(), ago=2, update=False).player
        # So that one batch is more than the system's buffers hold.
        Player.objects.filter(id=player.id).update(name=player.id + "x" * 1_000_000)
    path = f"/api/v1/daily/stewart/{dailies.day(2)}/games"
    with httpx.Client(base_url=site.url, timeout=60) as client:
        with client.stream("GET", path):
            pass  # A client that leaves puts no error in the log.
        with client.stream("GET", path) as answer:
            # Exports take turns, so a server that did not wait would end the first one first.
            assert client.get(path).text.endswith(f'"games":{2 * BATCH + 1}}}\n')
            Player.objects.update(is_hidden=True)
            end = json.loads(answer.read().splitlines()[-1])
        assert end["games"] <= 2 * BATCH
        assert client.get(path).text.endswith('"games":0}\n')

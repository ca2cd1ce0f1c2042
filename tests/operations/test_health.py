import pytest

from games.cards.engine.rules import VARIANTS
from games.daily.models import Daily
from tests import dailies


@pytest.mark.sqlite
def test_a_server_waits_for_every_game_and_then_outlives_its_worker(serve, transactional_db):
    with serve() as server:
        for variant in VARIANTS:
            assert not server.is_healthy()
            for ago in range(-2, 2):  # Every date that may be open, whatever the hour.
                dailies.daily(variant, ago)
            dailies.short_deal(variant, in_pool=True)
        assert server.is_healthy()
        Daily.objects.all().delete()
        assert server.is_healthy()

import httpx
import psutil
import pytest
from django.db import connection
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from games.cards.engine.rules import VARIANTS
from games.live.heartbeat import GOOD_FOR
from games.live.models import Server
from tests import dailies, make
from tests.positions import ending
from tests.servers import eventually

pytestmark = pytest.mark.sqlite


def test_a_move_that_cannot_be_written_is_never_acknowledged(site, bot):
    game = make.game(ending("stewart", "KD", "QD"))
    player, server = bot(game.player), psutil.Process(site.process.pid)
    with player.join(game.id) as line:
        server.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))  # Every write now fails.
        with pytest.raises(ConnectionClosed, match="4503"):
            line.move(1, "t2>f")
    assert player.post("/games", variant="steve", shuffle="plain").status_code == 503
    assert not game.log.exists()
    assert "the database" in httpx.get(f"{site.url}/healthz").text

    server.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    with player.join(game.id) as line:
        assert line.state["seq"] == 0
        assert line.move(1, "t2>f")["type"] == "ack"
    assert game.log.count() == 1


def test_while_only_moves_cannot_be_written_the_site_is_unhealthy_and_a_dailys_clock_stops(
    site, bot
):
    """A heartbeat rewrites its row, for which a full disk may still have room."""
    for variant in VARIANTS:
        for ago in range(-2, 2):
            dailies.daily(variant, ago)
        dailies.short_deal(variant, in_pool=True)
    game = dailies.start(make.player()).game
    player = bot(game.player)
    assert site.is_healthy()
    with player.join(game.id) as line, connection.cursor() as cursor:
        cursor.execute("ALTER TABLE play_loggedmove RENAME TO away")
        try:
            with pytest.raises(ConnectionClosed, match="4503"):
                line.move(1, "t1>f")
            assert not site.is_healthy()
            eventually(lambda: timezone.now() - Server.objects.get().beat_at > 2 * GOOD_FOR)
        finally:
            cursor.execute("ALTER TABLE away RENAME TO play_loggedmove")
    assert site.is_healthy()
    with player.join(game.id) as line:
        assert (line.state["seq"], line.state["paused_ms"] > 0) == (0, True)
        assert line.move(1, "t1>f")["type"] == "ack"

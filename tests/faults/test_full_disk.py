import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests import make
from tests.positions import ending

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

    server.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    with player.join(game.id) as line:
        assert line.state["seq"] == 0
        assert line.move(1, "t2>f")["type"] == "ack"
    assert game.log.count() == 1

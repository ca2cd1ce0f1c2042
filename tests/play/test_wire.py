"""The game socket through a real server: what only frames on a wire can show."""

import json

import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from games.cards.engine.moves import parse_move
from games.play.services import log_of
from tests import make
from tests.positions import ending
from tests.servers import eventually


@pytest.fixture
def game(site):
    return make.game(ending("stewart", "-KC QC", "KD", "QD"))


def stored(game):
    game.refresh_from_db()
    return [str(move) for move, _ in log_of(game)]


@pytest.mark.parametrize(
    "last",
    [Frame(Opcode.CLOSE, b""), Frame(Opcode.TEXT, b"x" * 200_000)],
    ids=["by the client", "by the server"],
)
def test_a_move_that_comes_as_the_socket_is_closed_counts_unanswered(bot, game, last):
    line = bot(game.player).join(game.id)
    messages = [{"type": "ping"}, {"type": "move", "seq": 1, "move": "t1>f"}]
    frames = [Frame(Opcode.TEXT, json.dumps(message).encode()) for message in messages]
    written = b"".join(frame.serialize(mask=True) for frame in frames)
    line.socket.socket.sendall(written + last.serialize(mask=True)[:20])
    assert eventually(lambda: stored(game)) == ["t1>f"]


def test_another_players_handshake_is_refused(bot, game):
    with pytest.raises(InvalidStatus, match="403"):
        bot().join(game.id)


def test_a_game_with_nearly_the_most_moves_standing_can_be_reopened(bot):
    game = make.game(ending("steve", "KC", "KD", "QC"))
    make.moves(game, [parse_move("t3>t2"), parse_move("t2>t3")] * 4999)
    with bot(game.player).socket(f"/ws/v1/games/{game.id}?steps=true") as line:
        assert len(line.next("state")["steps"]) == 9998
        assert len(json.dumps(line.frames[0], separators=",:")) > 128 * 1024

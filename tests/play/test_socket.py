import asyncio
import json
from datetime import timedelta

import pytest
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.utils import timezone

from games.cards.engine.moves import UNDO, parse_move
from games.cards.engine.visibility import view
from games.play.consumers import GameSocket
from games.play.endings import end_overdue_games
from games.play.models import Game
from games.play.services import log_of
from solitaire_site.routing import SOCKETS
from tests import make
from tests.consumers import Closed, run
from tests.positions import ending

LAST_CARDS = ending("stewart", "-KC QC", "KD", "QD")


@pytest.fixture
def game(transactional_db):
    return make.game(LAST_CARDS)


@pytest.fixture
def bot(local_bot):
    return local_bot


@pytest.fixture
def line(bot, game):
    with bot(game.player).join(game.id) as line:
        yield line


def stored(game):
    game.refresh_from_db()
    return [str(move) for move, _ in log_of(game)]


def test_a_whole_game_sent_at_once_is_acknowledged_in_order(bot):
    game = make.game(make.proved_deal("steve"))
    moves = game.deal.moves
    with bot(game.player).join(game.id) as line:
        acks = line.play(moves)
    assert [ack["seq"] for ack in acks] == list(range(1, len(moves) + 1))
    assert acks[-1]["status"] == "won"
    assert stored(game) == game.deal.solution.split()
    assert (game.score, game.score_moves, game.used_undo) == (104, len(moves), False)


def test_an_ack_has_the_view_only_when_it_is_needed(line):
    assert line.state["view"]["tableau"][0] == ["??", "QC"]
    assert "view" not in line.move(1, "t3>t2")
    assert line.move(2, "t1>f")["view"]["tableau"][0] == ["KC"]


def test_undo_turns_a_card_back_down_and_keeps_the_score(line, game):
    line.move(1, "t1>f")
    assert line.move(2, "undo")["view"] == view(LAST_CARDS)
    assert stored(game) == ["t1>f", "undo"]
    assert (game.score, game.score_moves, game.used_undo) == (49, 1, True)


def test_a_move_sent_again_gets_the_same_ack_and_is_played_once(bot, line, game):
    moves = ["t1>f", "t3>t2", "t1>f", "t2>f", "t2>f"]
    acks = line.play(moves)
    assert line.play(moves) == acks
    with bot(game.player).join(game.id) as again:
        assert again.play(moves) == acks
    assert stored(game) == moves


def test_a_reload_resumes_the_game(bot, line, game):
    line.play(["t3>t2", "undo", "t1>f"])
    with bot(game.player).join(game.id) as again:
        assert (again.state["seq"], again.state["undoable"]) == (3, 1)
        assert again.state["clean"] is False
        assert again.state["view"]["tableau"][:3] == [["KC"], ["KD"], ["QD"]]


def test_a_stuck_game_goes_on_after_an_undo(bot):
    game = make.game(ending("stewart", "-QC KC", "KD"))
    with bot(game.player).join(game.id) as line:
        assert line.move(1, "t2>f")["status"] == "stuck"
        assert line.move(2, "undo")["status"] == "playing"


def test_with_undo_off_a_stuck_game_is_lost(bot):
    game = make.game(ending("stewart", "-QC KC", "KD", "KH"), allows_undo=False)
    with bot(game.player).join(game.id) as line:
        line.move(1, "t2>f")
        assert line.move(2, "undo")["reason"] == "illegal"
        assert line.move(2, "t3>f")["status"] == "ended"


@pytest.mark.parametrize(
    ("frame", "seq", "reason"),
    [
        ("{", None, "malformed"),
        ("[]", None, "malformed"),
        ("[" * 2000, None, "malformed"),
        (b"\x00", None, "malformed"),
        ({"type": "shuffle"}, None, "malformed"),
        ({"type": "move", "seq": 1}, 1, "malformed"),
        ({"type": "move", "seq": True, "move": "t1>f"}, None, "malformed"),
        ({"type": "move", "seq": "1", "move": "t1>f"}, None, "malformed"),
        ({"type": "move", "seq": 10**30, "move": "t1>f"}, None, "malformed"),
        ({"type": "move", "seq": 0, "move": "t1>f"}, 0, "malformed"),
        ({"type": "move", "seq": 1, "move": "\ud800"}, None, "malformed"),
        ({"type": "move", "seq": 1, "move": "up"}, 1, "malformed"),
        ({"type": "move", "seq": 1, "move": "t2>f"}, 1, "illegal"),
        ({"type": "move", "seq": 1, "move": "t99>f"}, 1, "illegal"),
        ({"type": "move", "seq": 1, "move": "undo"}, 1, "illegal"),
        ({"type": "move", "seq": 2, "move": "t1>f"}, 2, "stale"),
    ],
    ids=lambda value: str(value)[:50].encode("ascii", "replace").decode(),
)
def test_a_bad_frame_is_refused_and_changes_nothing(line, game, frame, seq, reason):
    line.socket.send(json.dumps(frame) if isinstance(frame, dict) else frame)
    answer = line.next()
    assert (answer["type"], answer["seq"], answer["reason"]) == ("reject", seq, reason)
    assert answer["detail"]
    assert stored(game) == []
    assert line.move(1, "t1>f")["type"] == "ack"


def test_an_oversized_frame_is_refused_and_closes_the_socket(line, game):
    line.send("move", seq=1, move="t1>f", padding="x" * 4096)
    assert "4 KiB" in line.next("reject")["detail"]
    with pytest.raises(Closed):
        line.next()
    assert stored(game) == []


def test_a_second_device_follows_the_game(bot, line, game):
    with bot(game.player).join(game.id) as other:
        line.move(1, "t1>f")
        assert other.next("state")["seq"] == 1
        assert other.move(2, "t1>f")["type"] == "ack"
        assert line.move(3, "t3>f")["type"] == "ack"


def test_a_socket_whose_seq_was_taken_is_stale_until_it_syncs(bot, line, game):
    with bot(game.player).join(game.id) as other:
        other.move(1, "t1>f")
    assert line.move(1, "t3>f")["reason"] == "stale"
    assert line.move(2, "t3>f")["reason"] == "stale"
    line.send("sync")
    assert line.next("state")["seq"] == 1
    assert line.move(2, "t3>f")["type"] == "ack"


def test_of_many_sockets_that_move_at_once_one_is_heard(bot, game):
    player = bot(game.player)
    lines = {move: player.join(game.id) for move in ("t1>f", "t3>f", "t3>t2")}
    for move, line in lines.items():
        line.send("move", seq=1, move=move)
    heard = [move for move, line in lines.items() if line.next("ack", "reject")["type"] == "ack"]
    assert len(heard) == 1
    assert stored(game) == heard
    for line in lines.values():
        line.close()


def test_resigning_ends_the_game_as_it_stands(line):
    line.move(1, "t1>f")
    line.send("resign")
    state = line.next("state")
    assert (state["status"], state["score"]) == ("ended", 49)
    assert line.move(2, "t1>f")["reason"] == "not_playing"


def test_cards_are_hidden_until_the_game_opens_and_moves_stop_when_it_closes(bot):
    opens = timezone.now() + timedelta(days=1)
    game = make.game(LAST_CARDS, opens_at=opens)
    with bot(game.player).join(game.id) as line:
        assert (line.state["status"], line.state["view"]) == ("waiting", None)
        assert line.move(1, "t1>f")["reason"] == "not_playing"
        soon = timezone.now() + timedelta(seconds=0.3)
        Game.objects.update(version=1, opens_at=soon, closes_at=opens)
        line.send("sync")
        assert line.next("state", status="playing")["view"] == view(LAST_CARDS)
        Game.objects.update(closes_at=timezone.now())
        end_overdue_games(timezone.now())
        assert line.next("state", status="ended")


def test_a_game_ends_as_it_stands_at_ten_thousand_moves(bot, game):
    make.moves(game, [parse_move("t3>t2"), UNDO] * 4999)
    with bot(game.player).join(game.id) as line:
        assert line.move(150, "undo")["view"] == view(LAST_CARDS)
        assert line.move(9999, "t1>f")["status"] == "playing"
        assert line.move(10_000, "t1>f")["status"] == "ended"
        assert line.move(10_001, "t3>f")["reason"] == "not_playing"


def test_a_move_in_a_game_that_has_been_deleted_closes_the_socket(line, game):
    Game.objects.all().delete()
    with pytest.raises(Closed, match="4401"):
        line.move(1, "t1>f")


def test_another_players_socket_is_refused(bot, game):
    with pytest.raises(Closed):
        bot(make.player()).join(game.id)


def test_a_ping_is_answered(line):
    line.send("ping")
    assert line.next() == {"type": "pong"}


def test_a_handshake_that_is_given_up_starts_no_clock(bot, monkeypatch):
    closes_at = timezone.now() + timedelta(hours=1)
    game = make.game(ending("stewart", "KD"), opens_at=None, closes_at=closes_at)
    player, admit = bot(game.player), GameSocket.admit

    async def admit_once_it_has_gone(socket):
        await socket.scope["gone"].wait()
        return await admit(socket)

    async def give_up():
        end = WebsocketCommunicator(URLRouter(SOCKETS), f"/ws/v1/games/{game.id}", headers)
        end.scope["gone"] = gone = asyncio.Event()
        await end.send_input({"type": "websocket.connect"})
        await end.disconnect(timeout=20)
        gone.set()

    headers = [(b"authorization", player.headers["Authorization"].encode())]
    with monkeypatch.context() as patch:
        patch.setattr(GameSocket, "admit", admit_once_it_has_gone)
        run(give_up())
    with player.join(make.game(ending("stewart", "KD"), game.player).id):
        assert Game.objects.get(id=game.id).opens_at is None
    with player.join(game.id) as line:
        assert line.state["view"] is not None

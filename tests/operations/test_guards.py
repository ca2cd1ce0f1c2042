"""A real server with its limits on."""

import socket
from contextlib import ExitStack

import httpx
import pytest
from django.conf import settings
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from games.accounts.services import revoke_token
from games.players.credentials import issue_token
from games.players.sockets import SOCKETS_PER_PLAYER
from tests import make
from tests.bots import Bot, Line
from tests.positions import ending
from tests.servers import eventually

pytestmark = [pytest.mark.slow]


@pytest.fixture
def server(copied, transactional_db):
    with copied(SOLITAIRE_LIMITS="on") as running:
        yield running


@pytest.fixture
def game(site):
    return make.game(ending("stewart", "KD", "QD"))


def by_cookie(site, game, client, origin):
    cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"}
    url = f"ws://127.0.0.1:{site.port}/ws/v1/games/{game.id}"
    return Line(url, origin=origin, additional_headers=cookie)


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


@pytest.mark.parametrize(
    "origin", [None, "null", "https://elsewhere.example", "http://127.0.0.1:1"]
)
def test_a_cookie_opens_a_socket_only_from_our_own_pages(site, game, origin):
    with pytest.raises(InvalidStatus, match="400" if origin == "null" else "403"):
        by_cookie(site, game, signed_in(game.player), origin)


def test_signing_out_closes_that_sessions_sockets_alone(site, game):
    leaving, staying = signed_in(game.player), signed_in(game.player)
    with (
        by_cookie(site, game, leaving, site.url) as gone,
        by_cookie(site, game, staying, site.url) as kept,
    ):
        leaving.post("/signout")
        with pytest.raises(ConnectionClosed, match="4401"):
            gone.next("ack")
        assert kept.move(1, "t2>f")["type"] == "ack"


def test_revoking_a_token_closes_its_sockets(bot, game):
    player = bot(game.player)
    with player.join(game.id) as line:
        revoke_token(game.player, game.player.tokens.get().id)
        with pytest.raises(ConnectionClosed, match="4401"):
            line.next()
    assert player.post("/games", variant="steve").status_code == 401


def test_deleting_an_account_closes_the_socket_of_its_game_as_signed_out(site):
    game = make.game(ending("stewart", "KD", "QD"), make.guest())
    client, csrf = signed_in(game.player), "x" * 32
    cookies = {
        settings.SESSION_COOKIE_NAME: client.cookies[settings.SESSION_COOKIE_NAME].value,
        "csrftoken": csrf,
    }
    with by_cookie(site, game, client, site.url) as line:
        httpx.post(f"{site.url}/account/delete", cookies=cookies, headers={"X-CSRFToken": csrf})
        with pytest.raises(ConnectionClosed, match="4401"):
            line.next("ack")


def test_a_player_with_too_many_sockets_is_told_so_unlike_a_bad_token(bot, game):
    player = bot(game.player)
    with ExitStack() as sockets:
        for _ in range(SOCKETS_PER_PLAYER):
            sockets.enter_context(player.join(game.id))
        with player.socket(f"/ws/v1/games/{game.id}") as extra:
            assert "Too many connections" in extra.next("refused")["detail"]
            with pytest.raises(ConnectionClosed, match="4429"):
                extra.next()
        player.token = "bad"
        with pytest.raises(InvalidStatus, match="403"):
            player.join(game.id)


def test_moves_past_the_burst_are_too_fast_and_lose_nothing(bot, game):
    moves = ["t2>t1", "undo"] * 300
    with bot(game.player).join(game.id) as line:
        for seq, move in enumerate(moves, 1):
            line.send("move", seq=seq, move=move)
        answers = [line.next() for _ in moves]
        first = next(answer for answer in answers if answer["type"] == "reject")
        assert first["seq"] > 200
        assert {answer["reason"] for answer in answers[first["seq"] - 1 :]} == {"too_fast"}
        assert 0 < first["retry_ms"] <= 34
        eventually(lambda: line.move(first["seq"], moves[first["seq"] - 1])["type"] == "ack")


@pytest.mark.parametrize("body", [b"x" * 65537, b"x" * 5_000_000, [b"x" * 9000] * 9], ids=len)
def test_a_body_over_64_kib_is_refused(site, body):
    answer = httpx.post(f"{site.url}/api/v1/guests", content=body)
    assert answer.status_code == 413
    assert "64 KiB" in answer.json()["detail"]


def test_a_nul_in_an_address_is_refused(site):
    assert httpx.get(f"{site.url}/api/v1/races/a%00").status_code == 400


def test_a_cookie_that_holds_a_nul_counts_as_none(site):
    assert httpx.get(site.url, headers={"Cookie": r'sessionid="12345678\000"'}).status_code == 200


def test_a_huge_frame_closes_the_socket_and_says_why(bot, game):
    with bot(game.player).join(game.id) as line:
        line.socket.send("x" * 200_000)
        with pytest.raises(ConnectionClosed, match="1009"):
            line.next()


@pytest.mark.parametrize("limits", ["on", "off"])
def test_a_client_that_floods_and_never_reads_is_made_to_wait_alone(serve, game, limits):
    other = make.game(ending("stewart", "KD", "QD"))
    token = issue_token(game.player)
    pings = Frame(Opcode.PING, b"x" * 125).serialize(mask=True) * 1000
    with serve(SOLITAIRE_LIMITS=limits) as server, socket.socket() as flood:
        flood.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        flood.connect(("127.0.0.1", server.port))
        flood.sendall(
            f"GET /ws/v1/games/{game.id} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
            f"Sec-WebSocket-Version: 13\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
        )
        assert b" 101 " in flood.recv(100)
        flood.settimeout(2)
        with pytest.raises(TimeoutError):  # noqa: PT012
            for _ in range(400):  # 50 MB, far more than the kernel's buffers hold.
                flood.sendall(pings)
        neighbour = Bot(server.url, issue_token(other.player))
        with neighbour.join(other.id) as line:
            assert line.move(1, "t2>f")["type"] == "ack"

"""PostgreSQL that is locked, away for a while, or held by a process that has frozen."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from socket import create_connection

import httpx
import psutil
import psycopg
import pytest
from django.db import connection

from games.operations.server.handler import THREADS
from games.players.credentials import issue_token
from tests import make
from tests.bots import Bot
from tests.positions import ending
from tests.servers import eventually

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True), pytest.mark.slow]

TOKENS = "players_token"


@pytest.fixture
def game():
    return make.game(ending("stewart", "KD", "QD"))


@pytest.fixture
def locked(stores):
    @contextmanager
    def locked(table):
        with psycopg.connect(stores["DATABASE_URL"]) as other:
            other.execute(f"LOCK TABLE {table}")
            yield

    return locked


def waiting_for(table):
    with connection.cursor() as cursor:
        query = "SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = %s::regclass"
        cursor.execute(query, [table])
        return cursor.fetchone()[0]


@contextmanager
def every_thread_waiting(bot):
    """On the table of tokens, which must be locked. The clients go away at the end."""
    request = (
        f"GET /api/v1/leagues HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {bot.token}\r\n\r\n"
    )
    with ExitStack() as clients:
        for _ in range(THREADS):
            client = clients.enter_context(
                create_connection(("127.0.0.1", httpx.URL(bot.url).port))
            )
            client.sendall(request.encode())
        eventually(lambda: waiting_for(TOKENS) >= THREADS)
        yield


def test_requests_whose_clients_gave_up_return_their_connections(serve, stores, locked):
    patient = stores["DATABASE_URL"] + "?options=-c lock_timeout=0"
    with serve(DATABASE_URL=patient) as server:
        bot = Bot(server.url)
        with locked(TOKENS):
            with every_thread_waiting(bot):
                pass
            time.sleep(13)  # By default Daphne cancels them after 10 s.
            assert waiting_for(TOKENS) >= THREADS
        assert bot.get("/leagues").status_code == 200


# The pool's own retries would come after 1, 3, 7, 15 and 31 s.
@pytest.mark.parametrize("seconds", [0, 18])
def test_the_site_is_back_within_five_seconds_of_postgresql(serve, postgres, locked, game, seconds):
    with serve() as server:
        bot = Bot(server.url, issue_token(game.player))
        with locked(TOKENS), every_thread_waiting(bot):
            pass  # So that the pool is full of connections to go stale.
        with bot.join(game.id) as line:
            assert line.move(1, "t2>f")["type"] == "ack"
            postgres.crash()
            time.sleep(seconds)
            postgres.start()
            back = time.monotonic()
            connection.close()
            connection.close_pool()
            assert bot.get("/leagues").status_code == 200
            assert line.move(2, "t1>f")["type"] == "ack"
            assert time.monotonic() - back < 5
        assert "Traceback" not in server.output


def test_a_frozen_process_loses_its_locks(serve, locked, game):
    token = issue_token(game.player)
    with serve() as first, serve() as second, Bot(first.url, token).join(game.id) as stuck:
        frozen = psutil.Process(first.process.pid)
        try:
            with locked("play_loggedmove"):
                stuck.send("move", seq=1, move="t2>f")
                eventually(lambda: waiting_for("play_loggedmove"))  # It holds the game's row.
                frozen.suspend()
                eventually(lambda: frozen.status() == psutil.STATUS_STOPPED)
            with Bot(second.url, token).join(game.id) as line:
                assert line.move(1, "t2>f")["type"] == "ack"
        finally:
            frozen.resume()
        with Bot(first.url, token).join(game.id) as line:
            assert line.move(2, "t1>f")["status"] == "won"
        assert [move.move for move in game.log.order_by("seq")] == ["t2>f", "t1>f"]
        assert "Traceback" not in first.output + second.output


def test_a_request_gives_up_on_a_lock_that_a_backup_waits_for(serve, locked, tmp_path):
    with serve() as server, ThreadPoolExecutor() as beside:
        bot = Bot(server.url)
        with locked(TOKENS):
            backup = beside.submit(server.run, "backup", tmp_path / "backup")
            eventually(lambda: waiting_for(TOKENS), 60)
            assert bot.get("/leagues").status_code == 503
        assert backup.result().startswith("Wrote")

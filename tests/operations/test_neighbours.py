"""A site that shares its Redis with another, or its pooler with other clients."""

import psycopg
import pytest
import redis as redis_client

from games.operations.server.databases import migration_lock
from games.players.credentials import issue_token
from tests import make
from tests.bots import Bot
from tests.positions import ending
from tests.servers import PgBouncer, eventually

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def test_two_sites_on_one_redis_share_no_channel(serve, redis):
    game = make.game(ending("stewart", "KD", "QD"))
    token = issue_token(game.player)
    with (
        serve() as ours,
        serve(SECRET_KEY="another site's") as theirs,
        Bot(ours.url, token).join(game.id),
        Bot(theirs.url, token).join(game.id),
        redis_client.Redis(port=redis.port) as client,
    ):
        eventually(lambda: redis.subscribers(f"progress.{game.id}") == 2)
        assert {count for _, count in client.pubsub_numsub(*client.pubsub_channels())} == {1}


def test_behind_a_pooler_no_lock_or_time_out_reaches_another_client(serve, stores, postgres):
    game = make.game(ending("stewart", "KD", "QD"))
    with PgBouncer(postgres) as pooler:
        url = stores["DATABASE_URL"].replace(str(postgres.port), str(pooler.port))
        with serve(DATABASE_URL=url) as server:
            with Bot(server.url, issue_token(game.player)).join(game.id) as line:
                assert line.play(["t2>f", "t1>f"])[-1]["status"] == "won"
            assert "Traceback" not in server.output
        # Three at once, so that every one of the pooler's connections is looked at.
        with psycopg.connect(url) as a, psycopg.connect(url) as b, psycopg.connect(url) as c:
            for other in a, b, c:
                for name in "lock_timeout", "idle_in_transaction_session_timeout":
                    assert other.execute(f"SHOW {name}").fetchone() == ("0",)
            assert advisory_locks(a) == 0


def advisory_locks(connection):
    count = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"
    return connection.execute(count).fetchone()[0]


def test_the_migration_lock_is_held_until_its_work_is_done(stores):
    with psycopg.connect(stores["DATABASE_URL"]) as other:
        with migration_lock():
            assert advisory_locks(other) == 1
        assert advisory_locks(other) == 0

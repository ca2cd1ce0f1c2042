"""An operator's first steps on PostgreSQL, with no `migrate` before them."""

from contextlib import ExitStack

import pytest

from tests.bots import Bot
from tests.servers import PgBouncer, Postgres, Server
from tests.threads import together

pytestmark = [pytest.mark.postgres, pytest.mark.slow]


@pytest.fixture(params=["direct", "pooled"])
def variables(request, tmp_path):
    with Postgres() as postgres, ExitStack() as stack:
        url = postgres.url
        if request.param == "pooled":
            url = url.replace(
                str(postgres.port), str(stack.enter_context(PgBouncer(postgres)).port)
            )
        yield {"DATABASE_URL": url, "SOLITAIRE_DATA_DIR": str(tmp_path)}


def test_a_server_and_a_command_that_start_together_set_it_up_once(variables):
    server = Server("--no-worker", **variables)
    with ExitStack() as stack:
        _, token = together(
            lambda: stack.enter_context(server), lambda: server.run("create_player", "Ann")
        )
        bot = Bot(server.url, token.strip())
        game = bot.post("/games", variant="steve", shuffle="plain").raise_for_status().json()
        with bot.join(game["id"]) as line:
            assert line.move(1, "deal")["type"] == "ack"
        assert "Traceback" not in server.output

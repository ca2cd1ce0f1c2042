"""The suite runs twice: all of it on SQLite, then what uses a database on PostgreSQL and Redis."""

import gc
import subprocess
import sys
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from functools import cache

import pytest
from django.conf import settings
from django.core.cache import caches
from django.db import OperationalError, connection
from django.utils import translation
from hypothesis import settings as hypothesis

from games.players.credentials import issue_token
from games.tournaments.models import Schedule
from solitaire_site.data_folder import site_tag
from tests import consumers
from tests.bots import Bot
from tests.servers import ROOT, CopiedServer, Postgres, Redis, Server, eventually

hypothesis.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.load_profile("seeded")

# Their tests search, or run commands.
SLOW_FOLDERS = {"computer", "faults", "operations", "solver", "tools"}


def pytest_addoption(parser):
    meaning = "leave out the slow tests, and those that need a server or a browser"
    parser.addoption("--quick", action="store_true", help=meaning)


def is_quick(item):
    needs = {"stores", "chromium", "postgres", "redis"}.intersection(item.fixturenames)
    is_slow = item.get_closest_marker("slow") or item.path.parent.name in SLOW_FOLDERS
    return not needs and not is_slow


def pytest_collection_modifyitems(config, items):
    def belongs(item):
        if item.get_closest_marker("postgres"):
            return settings.ON_POSTGRES
        if item.get_closest_marker("sqlite"):
            return not settings.ON_POSTGRES
        uses = set(item.fixturenames)
        stores = item.get_closest_marker("django_db") or uses & {"db", "transactional_db"}
        return not settings.ON_POSTGRES or (stores and "chromium" not in uses)

    def turn(item):
        """The slow tests go first, so that the processes finish together."""
        return "chromium" not in item.fixturenames and not item.get_closest_marker("slow")

    if config.getoption("quick"):
        items[:] = filter(is_quick, items)
    items[:] = sorted(filter(belongs, items), key=turn)
    gc.freeze()  # Or every collection walks all that the tests have imported.


@pytest.fixture(scope="session")
def postgres():
    with Postgres(settings.DATABASES["default"]["PORT"]) as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


def giving_way(flush):
    """Emptying the tables locks them all, which can deadlock with a live server's transaction."""

    def attempt(statements):
        with suppress(OperationalError):
            flush(["SET LOCAL lock_timeout = '200ms'", *statements])
            return True

    return lambda statements: eventually(lambda: attempt(statements))


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if settings.ON_POSTGRES:
        request.getfixturevalue("postgres")
        connection.ops.execute_sql_flush = giving_way(connection.ops.execute_sql_flush)


@pytest.fixture(scope="session")
def stores(django_db_setup, django_db_blocker, request):
    """The variables that point another process at the tests' own database."""
    with django_db_blocker.unblock():  # Or the first server alone would plan tournaments.
        Schedule.objects.all().delete()
    database = connection.settings_dict
    tag = site_tag(settings.SECRET_KEY, database["NAME"])
    settings.SESSION_COOKIE_NAME = f"solitaire-session-{tag}"  # As they will have it.
    if not settings.ON_POSTGRES:
        return {"DATABASE_URL": f"sqlite:///{database['NAME']}"}
    return {
        "DATABASE_URL": "postgres://{USER}@{HOST}:{PORT}/{NAME}".format(**database),
        "REDIS_URL": request.getfixturevalue("redis").url,
    }


@pytest.fixture(scope="session")
def serve(stores):
    """Makes a Server on the tests' own database, with limits off and no worker unless asked."""

    def serve(worker=False, **variables):
        arguments = [] if worker else ["--no-worker"]
        return Server(*arguments, **stores | {"SOLITAIRE_LIMITS": "off"} | variables)

    return serve


@pytest.fixture(scope="session")
def copied(serve):
    """As `serve`, but those with the same variables are copies of one process, and start fast."""
    command, pipe = [sys.executable, "-m", "tests.forking"], subprocess.PIPE

    @cache
    def forker(**variables):
        options = serve(**variables).options | {"stdin": pipe, "stdout": pipe, "text": True}
        return forkers.enter_context(subprocess.Popen(command, cwd=ROOT, **options)), options["env"]

    with ExitStack() as forkers:
        yield lambda **variables: CopiedServer(*forker(**variables))


@pytest.fixture
def server(copied, transactional_db):
    """This test's own. A module may put another in this place."""
    with copied() as running:
        yield running


@pytest.fixture
def site(transactional_db, server):
    """A real Daphne on an empty database. A traceback in its log fails the test.

    In this order the server stops before the database is emptied, and leaves no heartbeat in it.
    """
    yield server
    assert "Traceback" not in server.output, server.output.replace("\\n", "\n")


@pytest.fixture
def bot(site):
    """Makes a Bot for a player, or for a new guest."""
    return lambda player=None: Bot(site.url, player and issue_token(player))


@pytest.fixture
def local_bot(transactional_db, settings):
    """Makes a player's Bot whose sockets reach their consumers in this process."""
    settings.LIMITS = False
    yield from consumers.running()


@pytest.fixture
def noon(time_machine):
    """Wednesday 10 March 2027, in UTC. Yesterday's daily closes two hours later."""
    time_machine.move_to(datetime(2027, 3, 10, 12, tzinfo=UTC))


@pytest.fixture(autouse=True)
def no_cached_fragments():
    caches["default"].clear()


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active."""
    translation.deactivate()

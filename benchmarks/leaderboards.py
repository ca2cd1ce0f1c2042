"""How the time to draw each board grows with the number of results.

    python -m benchmarks.leaderboards [sqlite|postgres] [--rounds N] [--players A B C]

Three databases hold 1,000, 100,000 and 1,000,000 results, a tenth of them today's, so that their
boards have up to 100, 10,000 and 100,000 rows. A page is timed through all of Django, in CPU time,
the database's included. Each round asks for it at the three sizes in turn.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack

import django
import psutil
import psycopg

from tests.servers import Postgres

PLAYERS = (100, 10_000, 100_000)

Job = Callable[[], object]


def set_up_django(database: str, stack: ExitStack) -> Postgres | None:
    """In a temporary folder, and with a PostgreSQL server of its own if that is asked for."""
    postgres = stack.enter_context(Postgres()) if database == "postgres" else None
    os.environ.update(
        DJANGO_SETTINGS_MODULE="solitaire_site.settings",
        SOLITAIRE_DATA_DIR=stack.enter_context(tempfile.TemporaryDirectory()),
        SOLITAIRE_URL="",
        DATABASE_URL=postgres.url if postgres else "",
        REDIS_URL="",
    )
    django.setup()
    return postgres


def open_database(name: str, postgres: Postgres | None):
    """A new database with the site's tables, which becomes Django's default."""
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connections

    if postgres:
        with psycopg.connect(postgres.url, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name}")
        own = {"NAME": name, "OPTIONS": {}}  # Django has one pool, for one database.
    else:
        own = {"NAME": settings.DATA_DIR / name}
    before = connections["default"]
    connections["default"] = database = type(before)(before.settings_dict | own)
    call_command("migrate", verbosity=0)
    return database


def fill(database, players: int) -> None:
    """Without the checks that slow a bulk load, and then with the site's own settings again."""
    from benchmarks import results
    from tests.dailies import day

    if database.vendor == "sqlite":
        haste = ["foreign_keys=OFF", "journal_mode=OFF", "synchronous=OFF", "cache_size=-400000"]
        for setting in haste:
            database.cursor().execute(f"PRAGMA {setting}")
    else:
        database.cursor().execute("SET session_replication_role = replica")
    results.fill(players, day())
    if database.vendor == "postgresql":
        database.cursor().execute("ANALYZE")
    database.close()


def jobs() -> Iterator[tuple[tuple[str, str], Job]]:
    """What to time on the present database, by board and by page."""
    from django.test import Client

    from games.cards.engine.rules import STEWART
    from games.leaderboards import boards, index, services
    from games.players.models import Player
    from tests.dailies import day

    def get(path: str, player=None, shows: str = "Player") -> Job:
        client = Client()
        if player:
            client.force_login(player)
        assert shows in client.get(path).text, path
        return lambda: client.get(path)

    for kind in boards.OF_A_GAME + boards.OF_ALL_GAMES:
        board = boards.Board.around(kind, STEWART, day())
        stored, url = index.index_of(board.name), board.get_absolute_url()
        # Near the bottom, and at the far end of a bucket, where the most rows are walked.
        [(_, id, *_)] = index.standings_at(stored, sum(stored.counts[:-1] or stored.counts) - 3, 1)
        low = Player.objects.get(id=id)
        yield (kind.label, "top page"), get(url)
        yield (kind.label, "last full page"), get(f"{url}?page={stored.size // services.PAGE}")
        yield (kind.label, "my rank"), get(url, low, "<tr aria-current")
        if kind == boards.DAILY:
            yield (kind.label, "result"), get("/daily/stewart", low, "Share")
            yield (kind.label, "off all boards and on"), hide_and_show(low)


def hide_and_show(player) -> Job:
    from games.leaderboards.updates import queue_update, update_boards

    def job() -> None:
        for player.is_hidden in True, False:
            player.save()
            queue_update(player)
            update_boards()

    return job


def server_seconds(database) -> float:
    """The CPU time so far of the PostgreSQL process behind a connection."""
    if database.vendor == "sqlite":
        return 0
    return sum(psutil.Process(database.connection.info.backend_pid).cpu_times()[:2])


def milliseconds(databases: list, each: list[Job], rounds: int) -> list[float]:
    """Of CPU, for one job on each database: this process's median, plus the server's mean."""
    from django.db import connections

    before, spent = [*map(server_seconds, databases)], [[] for _ in databases]
    for _ in range(rounds):
        for connections["default"], job, times in zip(databases, each, spent, strict=True):
            began = time.process_time()
            job()
            times.append(time.process_time() - began)
    return [
        1000 * (statistics.median(times) + (server_seconds(database) - was) / rounds)
        for database, was, times in zip(databases, before, spent, strict=True)
    ]


def measure(postgres: Postgres | None, sizes: list[int], rounds: int) -> None:
    databases, work = [], []
    for players in sizes:
        print(f"Filling {players * 10:,} results…", file=sys.stderr)
        databases.append(open_database(f"players_{players}", postgres))
        fill(databases[-1], players)
        work.append(dict(jobs()))
    print(
        "| board | page | ms at {0} rows | {1} | {2} | ×, from {1} | ×, from {0} |".format(*sizes)
    )
    for name in work[0]:
        small, medium, large = milliseconds(databases, [each[name] for each in work], rounds)
        times = f"{small:.1f} | {medium:.1f} | {large:.1f}"
        ratios = f"{large / medium:.2f} | {large / small:.2f}"
        print(f"| {' | '.join(name)} | {times} | {ratios} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("database", nargs="?", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--rounds", type=int, default=25)
    parser.add_argument("--players", type=int, nargs=3, default=PLAYERS)
    arguments = parser.parse_args()
    with ExitStack() as stack:
        measure(set_up_django(arguments.database, stack), arguments.players, arguments.rounds)


if __name__ == "__main__":
    main()

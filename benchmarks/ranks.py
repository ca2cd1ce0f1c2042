"""The boards' own index against plain SQL and a Redis sorted set.

    python -m benchmarks.ranks [sqlite|postgres] [--rows N]

Each finds the rank of a row near the bottom of one board, and the last page. Times are
the best of several tries, by the wall clock, so a server's work and the trip to it both count.
"""

import argparse
from contextlib import ExitStack
from random import Random
from timeit import repeat

import redis

from benchmarks.leaderboards import open_database, set_up_django
from tests.servers import Redis

BOARD = "FROM leaderboards_standing WHERE ladder = 'board'"


def fill(size: int, sets: redis.Redis) -> list[bytes]:
    """Stores one board in the database and in Redis, and returns its keys in order."""
    from django.db import connection, transaction

    from benchmarks import results
    from games.leaderboards.keys import key_of
    from games.leaderboards.models import Standing
    from games.players.models import Player

    chance, ids = Random(1), [f"{number:016}" for number in range(size)]
    standings = sorted((key_of((chance.randrange(600_000),), id), id) for id in ids)
    with transaction.atomic():
        last_page = [(id, id, id) for _, id in standings[-25:]]  # The index reads their names too.
        results.insert(Player(), "id name name_key", last_page)
        results.insert(Standing(board="board"), "key player_id", standings)
        results.store_index("board", size)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
    keys = [key for key, _ in standings]
    for start in range(0, size, 10_000):
        sets.zadd("board", dict.fromkeys(keys[start : start + 10_000], 0))
    return keys


def measure(keys: list[bytes], sets: redis.Redis) -> None:
    from django.db import connection

    from games.leaderboards.index import count_before, index_of, standings_at

    def column(sql: str, *values: object) -> list:
        return [value for (value,) in connection.cursor().execute(sql, values).fetchall()]

    last, start = len(keys) - 1, len(keys) - 25
    ways = {
        "The index": (
            lambda: count_before(index_of("board"), keys[last]),
            lambda: standings_at(index_of("board"), start, 25),
        ),
        "Plain SQL": (
            lambda: column(f"SELECT count(*) {BOARD} AND key < %s", keys[last])[0],
            lambda: column(f"SELECT key {BOARD} ORDER BY key LIMIT 25 OFFSET %s", start),
        ),
        "Redis": (
            lambda: sets.zrank("board", keys[last]),
            lambda: sets.zrange("board", start, last),
        ),
    }
    print(f"| {len(keys):,} rows | a rank, ms | the last page, ms |")
    for name, (rank, page) in ways.items():
        assert (rank(), len(page())) == (last, 25)
        times = [1000 * min(repeat(job, number=1, repeat=20)) for job in (rank, page)]
        print(f"| {name} | {times[0]:.2f} | {times[1]:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("database", nargs="?", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--rows", type=int, default=100_000)
    arguments = parser.parse_args()
    with ExitStack() as stack:
        open_database("ranks", set_up_django(arguments.database, stack))
        sets = redis.from_url(stack.enter_context(Redis()).url)
        measure(fill(arguments.rows, sets), sets)


if __name__ == "__main__":
    main()

"""Counting and paging a board in a time that hardly grows with it.

The database finds a key quickly, but must walk every earlier row to say where it stands. So a
board's index keeps the count of each bucket of standings, and no query walks more than one bucket.
"""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from games.leaderboards.models import BoardIndex, Standing

BUCKET = 1000  # A bucket splits when it holds more than this.
_END = "ff"  # A bound after every key.

# One statement gives all of a page's counts. The ORM would take far longer to build it than the
# database does to answer. With both ends given, no plan reads far.
_COUNT = "(SELECT count(*) FROM leaderboards_standing WHERE ladder = %s AND key >= %s AND key < %s)"


def indexes_of(names: Collection[str]) -> dict[str, BoardIndex]:
    """A board that has never had a row has an empty one, which is not stored."""
    stored = BoardIndex.objects.in_bulk(names)
    return {name: stored.get(name) or BoardIndex(name, 0, [""], [0]) for name in names}


def index_of(name: str) -> BoardIndex:
    return indexes_of([name])[name]


def _bucket_of(index: BoardIndex, key: bytes) -> int:
    return bisect_right(index.bounds, key.hex()) - 1


def counts_before(asked: Sequence[tuple[BoardIndex, bytes]]) -> list[int]:
    """For each key, the number of standings that sort before it on its board."""
    if not any(index.size for index, _ in asked):
        return [0] * len(asked)
    earlier: list[int] = []
    values: list[str | bytes] = []
    for index, key in asked:
        bucket = _bucket_of(index, key)
        earlier.append(sum(index.counts[:bucket]))
        values += [index.name, bytes.fromhex(index.bounds[bucket]), key]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join([_COUNT] * len(asked))}", values)
        return [sum(counts) for counts in zip(earlier, cursor.fetchone(), strict=True)]


def count_before(index: BoardIndex, key: bytes) -> int:
    return counts_before([(index, key)])[0]


def _keys(index: BoardIndex, bound: str, end: str) -> QuerySet[Standing, Any]:
    between = {"key__gte": bytes.fromhex(bound), "key__lt": bytes.fromhex(end)}
    standings = Standing.objects.filter(board=index.name, **between)
    return standings.order_by("key").values_list("key", flat=True)


def standings_at(index: BoardIndex, start: int, most: int) -> list[Any]:
    """From this place on, counting from zero: key, player, name, game, score and `used_undo`."""
    if start >= index.size:
        return []
    starts = [*accumulate(index.counts[:-1], initial=0)]
    first, end = bisect_right(starts, start) - 1, bisect_left(starts, start + most)
    keys = _keys(index, index.bounds[first], [*index.bounds, _END][end])
    if skipped := start - starts[first]:  # Those are walked without their players and games.
        keys = Standing.objects.filter(board=index.name, key__in=keys[skipped : skipped + most])
    fields = "key", "player", "player__name", "game", "game__score", "game__used_undo"
    return list(keys.order_by("key").values_list(*fields)[:most])


def keys_of(index: BoardIndex, player_ids: list[str]) -> dict[str, bytes]:
    """By player, for those who are on the board."""
    found = Standing.objects.filter(player__in=player_ids, board=index.name)
    return {id: bytes(key) for id, key in found.values_list("player", "key")}


def adjust_count(index: BoardIndex, key: bytes, change: int) -> None:
    """Counts a standing in, or out. Call `rebalance` once the standings themselves are stored."""
    index.counts[_bucket_of(index, key)] += change


def rebalance(index: BoardIndex) -> None:
    """Splits the buckets that have grown too full, and joins those that have emptied."""
    half = BUCKET // 2
    waiting = deque(zip(index.bounds, index.counts, strict=True))
    index.bounds, index.counts = [], []
    while waiting:
        bound, count = waiting.popleft()
        if count > BUCKET:
            middle = _keys(index, bound, waiting[0][0] if waiting else _END)[half]
            waiting.appendleft((middle.hex(), count - half))
            count = half
        if index.counts and index.counts[-1] + count <= half:
            index.counts[-1] += count
        else:
            index.bounds.append(bound)
            index.counts.append(count)

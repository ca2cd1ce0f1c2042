"""Counting and paging a board in a time that hardly grows with it.

The database finds a key quickly, but must walk every earlier row to say where it stands. So a
board's index keeps the count of each bucket of standings, and no query walks more than one bucket.
In the SQL here and in `updates`, the column `ladder` is `Standing.board`.
"""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any

from games.leaderboards.models import BoardIndex
from games.web import rows

BUCKET = 1000  # A bucket splits when it holds more than this.
_END = "ff"  # A bound after every key.

# With both ends given, no plan of the database's reads far.
_BETWEEN = "FROM leaderboards_standing WHERE ladder = %s AND key >= %s AND key < %s"


def indexes_of(names: Collection[str]) -> dict[str, BoardIndex]:
    """A board that has never had a row has an empty one, which is not stored."""
    stored = {each.name: each for each in rows.select(BoardIndex, f"name {rows.ANY}", list(names))}
    return {name: stored.get(name) or BoardIndex(name, 0, [""], [0]) for name in names}


def index_of(name: str) -> BoardIndex:
    return indexes_of([name])[name]


def _bucket_of(index: BoardIndex, key: bytes) -> int:
    return bisect_right(index.bounds, key.hex()) - 1


def counts_before(index: BoardIndex, keys: Sequence[bytes]) -> list[int]:
    """For each key, the number of standings that sort before it."""
    buckets = [_bucket_of(index, key) for key in keys]
    values: list[object] = []
    for key, bucket in zip(keys, buckets, strict=True):
        values += index.name, bytes.fromhex(index.bounds[bucket]), key
    counts = ", ".join([f"(SELECT count(*) {_BETWEEN})"] * len(keys))
    [within] = rows.fetch(f"SELECT {counts}", *values)
    return [sum(index.counts[:bucket]) + n for bucket, n in zip(buckets, within, strict=True)]


def count_before(index: BoardIndex, key: bytes) -> int:
    return counts_before(index, [key])[0]


def standings_at(index: BoardIndex, start: int, most: int) -> list[Any]:
    """From this place on, counting from zero: key, player, name, game, score and `used_undo`."""
    if start >= index.size:
        return []
    starts = [*accumulate(index.counts[:-1], initial=0)]
    first, end = bisect_right(starts, start) - 1, bisect_left(starts, start + most)
    ends = bytes.fromhex(index.bounds[first]), bytes.fromhex([*index.bounds, _END][end])
    sql = f"""
        SELECT s.key, s.player_id, p.name, s.game_id, g.score, g.used_undo
        FROM (SELECT key, player_id, game_id {_BETWEEN} ORDER BY key LIMIT %s OFFSET %s) s
        JOIN players_player p ON p.id = s.player_id LEFT JOIN play_game g ON g.id = s.game_id
        ORDER BY s.key
    """
    return rows.fetch(sql, index.name, *ends, most, start - starts[first])


def keys_of(index: BoardIndex, player_ids: list[str]) -> dict[str, bytes]:
    """By player, for those who are on the board."""
    sql = f"SELECT player_id, key FROM leaderboards_standing WHERE player_id {rows.ANY}"
    found = rows.fetch(f"{sql} AND ladder = %s", player_ids, index.name)
    return {id: bytes(key) for id, key in found}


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
            ends = bytes.fromhex(bound), bytes.fromhex(waiting[0][0] if waiting else _END)
            sql = f"SELECT key {_BETWEEN} ORDER BY key LIMIT 1 OFFSET %s"
            [middle] = rows.column(sql, index.name, *ends, half)
            waiting.appendleft((middle.hex(), count - half))
            count = half
        if index.counts and index.counts[-1] + count <= half:
            index.counts[-1] += count
        else:
            index.bounds.append(bound)
            index.counts.append(count)

"""Counting and paging a board in a time that hardly grows with it.

An index finds a key quickly, but must walk every earlier row to say where it stands. So a ladder
keeps the count of each shelf of standings, and no query walks more than one shelf.
"""

from bisect import bisect_left, bisect_right
from collections import deque
from itertools import accumulate

from django.db.models import QuerySet

from games.leaderboards.models import Ladder, Standing
from games.players.models import Player

SHELF = 1000  # A shelf splits when it holds more than this.
_END = "ff"  # A mark after every key.


def ladder_named(name: str) -> Ladder:
    return Ladder.objects.filter(name=name).first() or empty_ladder(name)


def empty_ladder(name: str) -> Ladder:
    return Ladder(name=name, marks=[""], counts=[0])


def _keys(ladder: Ladder, first: str, end: str) -> "QuerySet[Standing, bytes | memoryview]":
    """Those between two marks. With both ends given, no plan of the database's reads far."""
    ends = {"key__gte": bytes.fromhex(first), "key__lt": bytes.fromhex(end)}
    standings = Standing.objects.filter(ladder=ladder.name, **ends)
    return standings.order_by("key").values_list("key", flat=True)


def _shelf_of(ladder: Ladder, key: bytes) -> int:
    return bisect_right(ladder.marks, key.hex()) - 1


def count_before(ladder: Ladder, key: bytes) -> int:
    shelf = _shelf_of(ladder, key)
    return int(sum(ladder.counts[:shelf])) + _keys(ladder, ladder.marks[shelf], key.hex()).count()


def standings_at(ladder: Ladder, start: int, most: int) -> list[Standing]:
    """Those from this place on, counting from zero, with their players and games."""
    if start >= ladder.size:
        return []
    starts = [*accumulate(ladder.counts[:-1], initial=0)]
    first, end = bisect_right(starts, start) - 1, bisect_left(starts, start + most)
    skip = start - starts[first]
    keys = _keys(ladder, ladder.marks[first], [*ladder.marks, _END][end])[skip : skip + most]
    standings = Standing.objects.filter(ladder=ladder.name, key__in=[*map(bytes, keys)])
    return list(standings.select_related("player", "game").order_by("key"))


def standing_of(player: Player, ladder: Ladder) -> Standing | None:
    # Not `first()`, whose ordering would tempt the database to walk the board in search of them.
    return next(iter(Standing.objects.filter(player=player, ladder=ladder.name)), None)


def tally(ladder: Ladder, key: bytes, change: int) -> None:
    """Counts a standing in, or out. Call `reshelve` once the standings themselves are stored."""
    ladder.counts[_shelf_of(ladder, key)] += change


def reshelve(ladder: Ladder) -> None:
    """Splits the shelves that have grown too full, and joins those that have emptied."""
    half = SHELF // 2
    waiting = deque(zip(ladder.marks, ladder.counts, strict=True))
    ladder.marks, ladder.counts = [], []
    while waiting:
        mark, count = waiting.popleft()
        if count > SHELF:
            middle = _keys(ladder, mark, waiting[0][0] if waiting else _END)[half]
            waiting.appendleft((middle.hex(), count - half))
            count = half
        if ladder.counts and ladder.counts[-1] + count <= half:
            ladder.counts[-1] += count
        else:
            ladder.marks.append(mark)
            ladder.counts.append(count)

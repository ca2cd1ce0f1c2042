"""Counting and paging a board in a time that hardly grows with it.

An index finds a key quickly, but must walk every earlier row to say where it stands. So a ladder
keeps the count of each shelf of standings, and no query walks more than one shelf.
"""

from bisect import bisect_right
from collections import deque

from django.db.models import QuerySet

from games.leaderboards.models import Ladder, Standing
from games.players.models import Player

SHELF = 1000  # A shelf splits when it holds more than this.


def ladder_named(name: str) -> Ladder:
    return Ladder.objects.filter(name=name).first() or empty_ladder(name)


def empty_ladder(name: str) -> Ladder:
    return Ladder(name=name, marks=[""], counts=[0])


def _from(ladder: Ladder, key: bytes) -> QuerySet[Standing]:
    return Standing.objects.filter(ladder=ladder.name, key__gte=key).order_by("key")


def _shelf_of(ladder: Ladder, key: bytes) -> int:
    return bisect_right(ladder.marks, key.hex()) - 1


def _key_past(ladder: Ladder, mark: str, steps: int) -> bytes | None:
    keys = _from(ladder, bytes.fromhex(mark)).values_list("key", flat=True)
    return next(map(bytes, keys[steps : steps + 1]), None)


def count_before(ladder: Ladder, key: bytes) -> int:
    shelf = _shelf_of(ladder, key)
    on_shelf = _from(ladder, bytes.fromhex(ladder.marks[shelf])).filter(key__lt=key).count()
    return int(sum(ladder.counts[:shelf])) + on_shelf


def standings_at(ladder: Ladder, start: int, most: int) -> list[Standing]:
    """Those from this place on, counting from zero, with their players and games."""
    for mark, count in zip(ladder.marks, ladder.counts, strict=True):
        if start < count and (first := _key_past(ladder, mark, start)):
            return list(_from(ladder, first).select_related("player", "game")[:most])
        if (start := start - count) < 0:
            break  # The last of them went between the two queries.
    return []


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
        if count > SHELF and (middle := _key_past(ladder, mark, half)):
            waiting.appendleft((middle.hex(), count - half))
            count = half
        if ladder.counts and ladder.counts[-1] + count <= half:
            ladder.counts[-1] += count
        else:
            ladder.marks.append(mark)
            ladder.counts.append(count)

"""Guests' names need not be unique, but within one group no two are shown alike."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from games.players.names import key_of

_key = lru_cache(maxsize=4096)(key_of)


def told_apart(people: Sequence[tuple[str, str]]) -> list[str]:
    """Their names, given each one's name and mark in order of joining. A second Sam is "Sam 2"."""
    taken, seen, names = {_key(name) for name, _ in people}, set(), []
    for name, mark in people:
        shown = name
        if (_key(name), mark) in seen:
            shown = next(new for n in count(2) if _key(new := f"{name} {n}") not in taken)
            taken.add(_key(shown))
        seen.add((_key(name), mark))
        names.append(shown)
    return names

"""A mode is a way to start a game: practice, the daily, a race.

It is an app named in `settings.MODES`, with `MODE` in its `mode.py`, a `router` in its `api.py`,
and `urls.py`. Those URLs are in the namespace `Mode.name`, and include `game` and `outcome`, which
take a game's id.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from games.live.scheduler import Job
from games.web.gate import Application


class SocketExtension(Protocol):
    """What a mode adds to the socket of its games. Both calls run in the socket's own order."""

    async def opened(self) -> None:
        """The first `state` has been sent."""

    async def ready(self, ready: bool) -> None: ...


@dataclass(frozen=True)
class Mode:
    name: str  # Stored as each game's `kind`.
    label: str
    has_boards: bool = False  # Its games can change a leaderboard.
    pauses_alone: bool = False  # An outage stops each game's own clock: see `pausing`.
    # Is given the ids of its games that have ended, at least once each.
    after_games: Callable[[list[str]], None] | None = None
    extend_socket: Callable[[Any], SocketExtension] | None = None  # Is given the GameSocket.
    sockets: Mapping[str, Application] = field(default_factory=dict)  # Of its own, by route.
    jobs: Sequence[Job] = ()


@cache
def modes() -> dict[str, Mode]:
    found: list[Mode] = [import_string(f"{app}.mode.MODE") for app in settings.MODES]
    return {mode.name: mode for mode in found}

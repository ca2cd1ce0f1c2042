"""One process's sockets on a tournament. It reads the standings once for them all."""

import asyncio
import logging
from collections.abc import Callable

from games.live.events import Event
from games.live.threads import in_background, in_thread
from games.tournaments.events import tournaments
from games.tournaments.standings import Standings
from games.web.outages import OUTAGE
from games.web.refusals import NotFound

logger = logging.getLogger(__name__)

# Changes are merged for longer the more sockets there are, so a crowd that joins costs no more
# than this many messages a second.
MESSAGES_A_SECOND = 500
LEAST_REST_SECONDS = 0.1
MOST_REST_SECONDS = 1

Viewer = Callable[[Standings | None], None]  # Is given None if the tournament has been deleted.

_audiences: dict[str, "Audience"] = {}


def _read_whole(id: str) -> Standings:
    standings = Standings.load(id)
    standings.rows_between(0, len(standings.entries))  # The event loop may make no query.
    return standings


class Audience:
    def __init__(self, id: str) -> None:
        self.id = id
        self.viewers: set[Viewer] = set()
        self.standings: Standings | None = None
        self._is_behind = self._is_reading = False

    def refresh(self, event: Event | None = None) -> None:
        self._is_behind = True
        if not self._is_reading:
            self._is_reading = True
            in_background(self._keep_up())

    async def _keep_up(self) -> None:
        try:
            while self._is_behind and self.viewers:
                self._is_behind = False
                await self._read_and_show()
                rest = len(self.viewers) / MESSAGES_A_SECOND
                await asyncio.sleep(min(max(rest, LEAST_REST_SECONDS), MOST_REST_SECONDS))
        finally:
            self._is_reading = False

    async def _read_and_show(self) -> None:
        try:
            self.standings = await in_thread(_read_whole, self.id)
        except NotFound:
            self.standings = None
        except OUTAGE as error:
            logger.warning("The database failed a tournament's sockets: %s", error)
            self._is_behind = True
            return await asyncio.sleep(MOST_REST_SECONDS)
        for viewer in list(self.viewers):
            viewer(self.standings)
        return None


def watch(id: str, viewer: Viewer, version: int) -> None:
    """Shows the viewer standings that are at least as late as `version`, and all later ones."""
    if not (audience := _audiences.get(id)):
        audience = _audiences[id] = Audience(id)
        tournaments.follow(id, audience.refresh, version)
    audience.viewers.add(viewer)
    if audience.standings and audience.standings.tournament.version >= version:
        viewer(audience.standings)
    else:
        audience.refresh()


def stop_watching(id: str, viewer: Viewer) -> None:
    audience = _audiences[id]
    audience.viewers.remove(viewer)
    if not audience.viewers:
        tournaments.unfollow(id, audience.refresh)
        del _audiences[id]

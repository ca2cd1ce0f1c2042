"""The racers' own views, for the spectators of a room whose host chose to show the cards."""

from functools import lru_cache, partial

from django.utils import timezone

from games.cards.engine.family import Written
from games.cards.engine.history import History
from games.cards.engine.visibility import view
from games.deals.models import Deal
from games.live.audience import Audience
from games.live.sockets import Socket
from games.live.threads import in_thread
from games.play.events import progress
from games.play.playthrough import Playthrough
from games.races.consumers.field import Snapshot
from games.races.runs import RunKey, timed_moves

COUNTDOWN_SECONDS = 0.25  # Nothing is stored when a countdown runs out.


class Table(Audience[Written]):
    """One game's view, from when its player is first shown it."""

    feed = progress
    _playthrough: Playthrough | None = None

    async def read(self) -> Written | None:
        if self._playthrough:
            await in_thread(self._playthrough.catch_up)
        else:
            self._playthrough = await in_thread(Playthrough.load, self.key)
        state = self._playthrough.state(timezone.now())
        self.poll_seconds = COUNTDOWN_SECONDS if state["status"] == "waiting" else None
        seen: Written | None = state["view"]
        return self.reading if seen == self.reading else seen


@lru_cache(maxsize=16)
def _history_of(key: RunKey) -> History:
    deal = Deal.objects.get(id=key.deal_id)
    return History(deal.position, (move for move, _ in timed_moves(deal, key)))


class Tables:
    """Tells one spectator of every table."""

    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self._told: dict[int, int] = {}  # By seat: the moves that it had made.

    async def tell(self, now: Snapshot) -> None:
        race = now.event["summary"]
        if not race["show_cards"] or race["status"] in ("waiting", "aborted"):
            return
        for seat, row in zip(now.event["seats"], now.rows, strict=True):
            number, moves = seat["number"], row["moves"]
            if seat["game"] and number not in self._told:
                game_id, version = seat["game"]
                Table.join(self.socket, game_id, partial(self._say, number), version)
            elif not seat["game"] and moves != self._told.get(number, 0):
                history = await in_thread(_history_of, RunKey(*seat["run"]))
                await self._say(number, view(history.position_at(moves)))
            self._told[number] = moves

    async def _say(self, seat: int, seen: Written) -> None:
        await self.socket.say({"type": "table", "seat": seat, "view": seen})

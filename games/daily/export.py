"""A closed day's deal and public games, as JSON Lines that are read and sent a few at a time."""

from collections import defaultdict
from collections.abc import AsyncIterator
from datetime import datetime

import orjson
from django.utils.translation import gettext_noop

from games.daily.models import Attempt, Daily
from games.live.threads import in_thread, own_thread
from games.play.models import LoggedMove
from games.web.limits.services import Limit
from games.web.refusals import Conflict

EXPORTS = Limit(gettext_noop("Too many exports of a day from your network."), 60, 3600)
BATCH = 20  # Games.

# All exports share it, so that however many there are, they take no thread from pages or moves.
_thread = own_thread("exports", urgent=False)


def export_of(daily: Daily, address: str, now: datetime) -> AsyncIterator[bytes]:
    """Refuses at once, or returns the lines. The last says that none is missing."""
    if now < daily.closes_at:
        raise Conflict(f"{daily.date} is still open. It closes at {daily.closes_at.isoformat()}.")
    EXPORTS.spend(address, now)
    deal = {"variant": daily.variant, "date": daily.date, "seed": daily.deal.seed}
    return _lines(daily.id, _line(type="deal", **deal, start=daily.deal.cards))


async def _lines(daily_id: int, first: bytes) -> AsyncIterator[bytes]:
    yield first
    after, count = "", 0
    while batch := await in_thread(_games_after, daily_id, after, on=_thread):
        yield b"".join(batch.values())
        after, count = [*batch][-1], count + len(batch)
    yield _line(type="end", games=count)


def _games_after(daily_id: int, player_id: str) -> dict[str, bytes]:
    """The next lines, by player."""
    public = Attempt.objects.public().filter(daily=daily_id, player__gt=player_id)
    attempts = public.select_related("player", "game").order_by("player")[:BATCH]
    logs = defaultdict(list)
    moves = LoggedMove.objects.filter(game__in=[each.game_id for each in attempts])
    for id, *move in moves.order_by("game", "seq").values_list("game", "move", "at_ms"):
        logs[id].append(move)
    return {
        each.player_id: _line(
            type="game",
            id=each.game_id,
            player=each.player_id,
            name=each.player.name,
            bot=each.player.is_bot,
            score=each.game.score,
            seconds=each.game.score_ms / 1000,
            moves=[move for move, _ in logs[each.game_id]],
            times_ms=[at_ms for _, at_ms in logs[each.game_id]],
        )
        for each in attempts
    }


def _line(**fields: object) -> bytes:
    return orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE)

"""A closed day's deal and public games, as JSON Lines that are read and sent a few at a time."""

from collections import defaultdict
from collections.abc import AsyncIterator
from datetime import datetime

import orjson

from games.daily.models import Daily
from games.live.threads import in_thread, own_thread
from games.web import rows
from games.web.limits.services import Limit
from games.web.refusals import Conflict

EXPORTS = Limit("exports of a day from your network", 60, 3600)
BATCH = 20  # Games.

# All exports share it, so that however many there are, they take no thread from pages or moves.
_thread = own_thread("exports", urgent=False)

_GAMES = """
    SELECT a.player_id, p.name, p.is_bot, g.id, g.score, g.score_ms FROM daily_attempt a
    JOIN play_game g ON g.id = a.game_id JOIN players_player p ON p.id = a.player_id
    WHERE a.daily_id = %s AND a.ranked AND a.player_id > %s AND a.listed AND NOT a.struck
        AND NOT g.held AND p.is_active AND NOT p.is_guest AND NOT p.is_hidden
    ORDER BY a.player_id LIMIT %s
"""
_MOVES = f"SELECT game_id, move, at_ms FROM play_loggedmove WHERE game_id {rows.ANY}"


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
    games, logs = rows.fetch(_GAMES, daily_id, player_id, BATCH), defaultdict(list)
    for id, move, at_ms in rows.fetch(f"{_MOVES} ORDER BY game_id, seq", [g[3] for g in games]):
        logs[id].append((move, at_ms))
    return {
        player: _line(
            type="game",
            id=id,
            player=player,
            name=name,
            bot=bool(is_bot),
            score=score,
            seconds=ms / 1000,
            moves=[move for move, _ in logs[id]],
            times_ms=[at_ms for _, at_ms in logs[id]],
        )
        for player, name, is_bot, id, score, ms in games
    }


def _line(**fields: object) -> bytes:
    return orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE)

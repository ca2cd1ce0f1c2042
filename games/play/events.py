"""What anyone may hear of a game: its progress, and never a card."""

from games.live.events import Event, Feed
from games.play.models import Game
from games.web import rows


def progress_of(game: Game) -> Event:
    return {
        "version": game.version,
        "score": game.score,
        "moves": game.seq,
        "heights": game.heights,
        "over": game.ended_at is not None,
    }


def _fetch(ids: list[str]) -> dict[str, Event]:
    return {game.id: progress_of(game) for game in rows.select(Game, f"id {rows.ANY}", ids)}


def _versions(ids: list[str]) -> dict[str, int]:
    return dict(rows.fetch(f"SELECT id, version FROM play_game WHERE id {rows.ANY}", ids))


progress = Feed("progress", _fetch, _versions)

"""What anyone may hear of a game: its progress, and never a card."""

from games.live.events import Event, Feed
from games.play.models import Game


def progress_of(game: Game) -> Event:
    return {
        "version": game.version,
        "score": game.score,
        "moves": game.seq,
        "heights": game.heights,
        "effort": game.effort,
        "over": game.ended_at is not None,
    }


def _fetch(ids: list[str]) -> dict[str, Event]:
    return {game.id: progress_of(game) for game in Game.objects.filter(id__in=ids)}


def _versions(ids: list[str]) -> dict[str, int]:
    return dict(Game.objects.filter(id__in=ids).values_list("id", "version"))


progress = Feed("progress", _fetch, _versions)

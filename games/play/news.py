"""What anyone may hear of a game: its progress, and never a card."""

from collections.abc import Collection

from games.live.feeds import Feed, News
from games.play.models import Game


def _news(version: int, score: int, seq: int, heights: str, ended_at: object) -> News:
    over = ended_at is not None
    return {"version": version, "score": score, "moves": seq, "heights": heights, "over": over}


def news_of(game: Game) -> News:
    return _news(game.version, game.score, game.seq, game.heights, game.ended_at)


def _fetch(ids: Collection[str]) -> dict[str, News]:
    games = Game.objects.filter(id__in=ids)
    rows = games.values_list("id", "version", "score", "seq", "heights", "ended_at")
    return {row[0]: _news(*row[1:]) for row in rows}


progress = Feed("progress", _fetch)

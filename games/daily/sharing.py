"""A result as a few lines of text, which name no card and no move."""

from games.daily.models import Attempt
from games.play.models import Game
from games.web.templatetags.formats import clock

SQUARES = 10


def share_text(attempt: Attempt, streak: int, url: str) -> str:
    game, day = attempt.game, attempt.daily.date
    filled = SQUARES * game.score // game.rules.cards
    bar = ("🟩" if game.won else "🟨") * filled + "⬜" * (SQUARES - filled)
    lines = [
        f"Daily {game.rules.name} · {day.day} {day:%b %Y}{'' if attempt.ranked else ' · unranked'}",
        f"{bar} {game.score}/{game.rules.cards}",
        _time_and_moves(game) if game.score_moves else "",
        f"🔥 {streak}-day streak" if streak > 1 else "",
        url,
    ]
    return "\n".join(filter(None, lines))


def _time_and_moves(game: Game) -> str:
    moves = f"{game.score_moves} {'move' if game.score_moves == 1 else 'moves'}"
    figures = f"{clock(game.score_ms)} · {moves}"
    if not game.won:
        return f"⏱ reached in {figures}"
    return f"⏱ {figures}{'' if game.used_undo else ' · clean'}"

"""A result as a few lines of text, which name no card and no move."""

from games.daily.models import Attempt
from games.web.templatetags.formats import clock

SQUARES = 10


def share_text(attempt: Attempt, streak: int, url: str) -> str:
    game, day = attempt.game, attempt.daily.date
    filled = SQUARES * game.score // game.rules.cards
    bar = ("🟩" if game.won else "🟨") * filled + "⬜" * (SQUARES - filled)
    moves = f"{game.score_moves} {'move' if game.score_moves == 1 else 'moves'}"
    clean = " · clean" if game.won and not game.used_undo else ""
    lines = [
        f"Daily {game.rules.name} · {day.day} {day:%b %Y}",
        f"{bar} {game.score}/{game.rules.cards}",
        f"⏱ {clock(game.score_ms)} · {moves}{clean}",
        f"🔥 {streak}-day streak" if streak > 1 else "",
        url,
    ]
    return "\n".join(filter(None, lines))

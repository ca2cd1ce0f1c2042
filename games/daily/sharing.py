"""A result as a link and a few lines, which tell how the game went and name no card or move."""

from bisect import bisect_left
from itertools import groupby
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from games.cards.engine.goals import score_of
from games.cards.engine.history import History
from games.cards.engine.moves import UNDO, Move
from games.cards.engine.position import Position
from games.daily.models import Attempt
from games.deals.services import position_of
from games.play.models import Game
from games.play.services import log_of
from games.web.links import link_to
from games.web.templatetags.formats import clock
from games.web.templatetags.scores import out_of

SQUARES = 10


class Share(NamedTuple):
    url: str
    text: str  # It ends with the link.


class Story(NamedTuple):
    squares: str  # One for each tenth of the time until the last move, if there was one.
    dead_ends: int  # Undos in a row count as one.


def tell(start: Position, log: list[tuple[Move, int]]) -> Story:
    if not log:
        return Story("", 0)
    ends = [log[-1][1] * n / SQUARES for n in range(1, SQUARES + 1)]
    periods: list[list[Move]] = [[] for _ in ends]
    for move, at_ms in log:
        periods[bisect_left(ends, at_ms)].append(move)
    history, score, squares = History(start), score_of(start), []
    for moves in periods:
        before = score
        for move in moves:
            history.play(move)
            score = max(score, score_of(history.position))
        squares.append(_square(moves, (score - before) / (start.rules.cards - score_of(start))))
    undos = groupby(move == UNDO for move, _ in log)
    return Story("".join(squares), sum(is_undo for is_undo, _ in undos))


def _square(moves: list[Move], share_scored: float) -> str:
    if share_scored >= 1 / SQUARES:
        return "🟩"
    if UNDO in moves:
        return "🟥"
    return "🟨" if share_scored else "🟦" if moves else "⬜"


def against_par(game: Game, par_ms: int | None) -> str:
    """In whole seconds, as both times are shown. Nothing for a game that was not won."""
    if par_ms is None or not game.won:
        return ""
    over = game.score_ms // 1000 - par_ms // 1000
    return f"{clock(abs(over) * 1000)} {'over' if over > 0 else 'under'} par" if over else "on par"


def result_in_words(name: str, game: Game) -> str:
    if game.won:
        return f"{name} won in {clock(game.score_ms)}."
    return f"{name} reached {out_of(game.score, game.rules)}."


def share_of(request: HttpRequest, attempt: Attempt, par_ms: int | None, streak: int) -> Share:
    """For a finished attempt. A closed day's has no streak."""
    url = link_to(request, reverse("daily:shared", args=[attempt.link]))
    game, day = attempt.game, attempt.daily.date
    streak = streak if timezone.now() < attempt.daily.closes_at else 0
    story = tell(position_of(attempt.daily.deal_id), log_of(game))
    time = f"⏱ {'' if game.won else 'reached in '}{clock(game.score_ms)}"
    figures = [time, _count(game.score_moves, "move"), against_par(game, par_ms)]
    lines = [
        f"Daily {game.rules.name} · {day.day} {day:%b %Y}{'' if attempt.ranked else ' · unranked'}",
        f"{story.squares} {game.score}/{game.rules.cards}".strip(),
        " · ".join(filter(None, figures)) if game.score_moves else "",
        f"↩️ {_count(story.dead_ends, 'dead end')}" if story.dead_ends else "",
        "✦ clean: no undo" if game.won and not game.used_undo else "",
        f"🔥 {streak}-day streak" if streak > 1 else "",
        f"Beat it: {url}",
    ]
    return Share(url, "\n".join(filter(None, lines)))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"

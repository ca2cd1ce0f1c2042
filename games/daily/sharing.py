"""A result as a link and a few lines, which tell how the game went and name no card or move."""

from bisect import bisect_left
from itertools import groupby
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext, ngettext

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
    if not over:
        return gettext("on par")
    words = gettext("%(time)s over par") if over > 0 else gettext("%(time)s under par")
    return words % {"time": clock(abs(over) * 1000)}


def result_in_words(name: str, game: Game) -> str:
    if game.won:
        return gettext("%(name)s won in %(time)s.") % {"name": name, "time": clock(game.score_ms)}
    score = out_of(game.score, game.rules)
    return gettext("%(name)s reached %(score)s.") % {"name": name, "score": score}


def share_of(request: HttpRequest, attempt: Attempt, par_ms: int | None, streak: int) -> Share:
    """For a finished attempt. A closed day's has no streak."""
    url = link_to(request, reverse("daily:shared", args=[attempt.link]))
    game, day = attempt.game, attempt.daily.date
    streak = streak if timezone.now() < attempt.daily.closes_at else 0
    story = tell(position_of(attempt.daily.deal_id), log_of(game))
    time = clock(game.score_ms)
    figures = [
        time if game.won else gettext("reached in %(time)s") % {"time": time},
        ngettext("%(n)s move", "%(n)s moves", game.score_moves) % {"n": game.score_moves},
        against_par(game, par_ms),
    ]
    title = [
        gettext("Daily %(game)s") % {"game": gettext(game.rules.name)},
        format_date(day, gettext("j M Y")),
        "" if attempt.ranked else gettext("unranked"),
    ]
    dead_ends = ngettext("%(n)s dead end", "%(n)s dead ends", story.dead_ends)
    days = ngettext("%(n)s-day streak", "%(n)s-day streak", streak)
    lines = [
        " · ".join(filter(None, title)),
        f"{story.squares} {game.score}/{game.rules.cards}".strip(),
        "⏱ " + " · ".join(filter(None, figures)) if game.score_moves else "",
        "↩️ " + dead_ends % {"n": story.dead_ends} if story.dead_ends else "",
        "✦ " + gettext("clean: no undo") if game.won and not game.used_undo else "",
        "🔥 " + days % {"n": streak} if streak > 1 else "",
        gettext("Beat it: %(url)s") % {"url": url},
    ]
    return Share(url, "\n".join(filter(None, lines)))

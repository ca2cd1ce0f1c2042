"""A result as a few lines of text, which tell how the game went and name no card and no move."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from games.cards.engine.goals import score_of
from games.cards.engine.history import History
from games.cards.engine.moves import UNDO, Move
from games.cards.engine.position import Position
from games.daily.models import Attempt
from games.deals.services import position_of
from games.play.models import Game
from games.play.services import log_of
from games.web.templatetags.formats import clock
from games.web.templatetags.scores import scoring

SQUARES = 10


class Square(NamedTuple):
    colour: str  # Its class on a page, where there may be no font for emoji.
    emoji: str
    meaning: str  # With {} for where a card scores.


MANY = Square("green", "🟩", "many cards {}")
DEAD_END = Square("red", "🟥", "a dead end")
FEW = Square("yellow", "🟨", "a few cards {}")
MOVES = Square("blue", "🟦", "no card {}")
PAUSE = Square("white", "⬜", "no move")


@dataclass(frozen=True)
class Story:
    squares: list[Square]  # One for each tenth of the time until the last move, if there was one.
    dead_ends: int  # Undos in a row count as one.

    @property
    def key(self) -> list[Square]:
        return [*dict.fromkeys(self.squares)]

    @property
    def emoji(self) -> str:
        return "".join(square.emoji for square in self.squares)


def tell(start: Position, log: list[tuple[Move, int]]) -> Story:
    if not log:
        return Story([], 0)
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
    place = scoring(start.rules)
    worded = [square._replace(meaning=square.meaning.format(place)) for square in squares]
    return Story(worded, _runs_of_undos(move for move, _ in log))


def _square(moves: list[Move], share_scored: float) -> Square:
    if share_scored >= 1 / SQUARES:
        return MANY
    if UNDO in moves:
        return DEAD_END
    if share_scored:
        return FEW
    return MOVES if moves else PAUSE


def _runs_of_undos(moves: Iterable[Move]) -> int:
    return sum(is_undo for is_undo, _ in groupby(move == UNDO for move in moves))


def story_of(attempt: Attempt) -> Story:
    return tell(position_of(attempt.daily.deal_id), log_of(attempt.game))


def against_par(game: Game, par_ms: int | None) -> str:
    """In whole seconds, as both times are shown. Nothing for a game that was not won."""
    if par_ms is None or not game.won:
        return ""
    over = game.score_ms // 1000 - par_ms // 1000
    return f"{clock(abs(over) * 1000)} {'over' if over > 0 else 'under'} par" if over else "on par"


def share_text(attempt: Attempt, story: Story, par_ms: int | None, streak: int, url: str) -> str:
    game, day = attempt.game, attempt.daily.date
    figures = [_time(game), _count(game.score_moves, "move"), against_par(game, par_ms)]
    lines = [
        f"Daily {game.rules.name} · {day.day} {day:%b %Y}{'' if attempt.ranked else ' · unranked'}",
        f"{story.emoji} {game.score}/{game.rules.cards}".strip(),
        " · ".join(filter(None, figures)) if game.score_moves else "",
        f"↩️ {_count(story.dead_ends, 'dead end')}" if story.dead_ends else "",
        "✦ clean: no undo" if game.won and not game.used_undo else "",
        f"🔥 {streak}-day streak" if streak > 1 else "",
        url,
    ]
    return "\n".join(filter(None, lines))


def _time(game: Game) -> str:
    return f"⏱ {'' if game.won else 'reached in '}{clock(game.score_ms)}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"

"""Where one result stands among its day's."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from games.cards.engine.rules import Rules
from games.daily.models import Attempt, Daily
from games.leaderboards.boards import DAILY, Board
from games.leaderboards.index import count_before, counts_before, index_of, keys_of
from games.leaderboards.keys import key_after, key_of
from games.web.templatetags.scores import as_score

MINUTES = {1: (2, 4, 8), 2: (8, 15, 30)}  # Where the chart divides the wins, by decks.


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    is_mine: bool


@dataclass(frozen=True)
class Placing:
    rank: int
    among: int  # The results on the board, and this one.
    percentile: int | None  # Of the others, how many in a hundred did worse. None if alone.
    bars: list[Bar]
    won: int  # Of those that it is among.

    @property
    def tallest(self) -> int:
        return max(bar.count for bar in self.bars)


def _bands(rules: Rules) -> list[tuple[str, bytes]]:
    """The chart's bars, best first, each with the key before which it ends."""
    cards, minutes = rules.cards, MINUTES[rules.decks]
    wins = [f"under {minutes[0]}", *(f"{a}–{b}" for a, b in pairwise(minutes)), f"{minutes[-1]}+"]
    ends = [*(key_of((-cards, m * 60_000)) for m in minutes), key_of((1 - cards,))]
    return [
        *((f"Won, {span} min", end) for span, end in zip(wins, ends, strict=True)),
        *(
            (f"{least}–{as_score(above - 1, rules)}", key_of((1 - least,)))
            for above, least in pairwise([cards, cards // 2, cards // 4, 0])
        ),
    ]


def placing_of(attempt: Attempt) -> Placing:
    """A result that is not on the board is placed as if it were."""
    game = attempt.game
    index = index_of(Board(DAILY, game.rules, attempt.daily.date, attempt.player.is_bot).name)
    key, bands = key_of(game.order), _bands(game.rules)
    own = key_of(game.order, attempt.player_id)
    ends = [key, key_after(game.order), *(end for _, end in bands)]
    better, no_worse, *counts = counts_before(index, ends)
    keys = keys_of(index, [attempt.player_id]) if attempt.ranked and attempt.listed else {}
    on_board = keys.get(attempt.player_id) == own
    others, worse = max(0, index.size - on_board), max(0, index.size - no_worse)
    bars, start, counted = [], b"", 0
    for (label, end), before in zip(bands, counts, strict=True):
        is_mine = start <= key < end
        bars.append(Bar(label, before - counted + (is_mine and not on_board), is_mine))
        start, counted = end, before
    won = sum(bar.count for bar in bars[: len(MINUTES[game.rules.decks]) + 1])
    percentile = 100 * worse // others if others else None
    return Placing(better + 1, others + 1, percentile, bars, won)


class Turnout(NamedTuple):
    won: int
    among: int


def turnout_of(daily: Daily, attempt: Attempt | None, is_over: bool) -> Turnout:
    """Of the day's board and the visitor's own result, so that a page's counts all agree."""
    if attempt and is_over:
        placing = placing_of(attempt)
        return Turnout(placing.won, placing.among)
    index = index_of(Board(DAILY, daily.rules, daily.date).name)
    return Turnout(index.size and count_before(index, key_of((1 - daily.rules.cards,))), index.size)

"""From a player's games to their entry on every board. All the rules of ranking are here."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from games.daily.days import DAY
from games.daily.models import Attempt
from games.daily.streaks import runs
from games.engine.rules import VARIANTS
from games.leaderboards.boards import (
    ALL_TIME,
    DAILY,
    FEWEST,
    LONGEST,
    MONTH,
    RATINGS,
    STREAKS,
    WEEK,
    Board,
)
from games.leaderboards.keys import Measure
from games.races.models import Rating


class Result(NamedTuple):
    game_id: str
    variant: str
    day: date
    score: int
    ms: int
    moves: int
    listed: bool


class Entry(NamedTuple):
    measure: Measure
    game_id: str | None = None


def entries_for(
    player_ids: Collection[str], listed_from: date = date.max
) -> dict[str, dict[str, Entry]]:
    """By player, then by the name of the board. Results from `listed_from` on count as listed."""
    results = results_of(player_ids)
    entries = {
        id: entries_of(r._replace(listed=True) if r.day >= listed_from else r for r in results[id])
        for id in player_ids
    }
    ratings = Rating.objects.filter(player__in=player_ids, provisional=False)
    for id, variant, value in ratings.values_list("player", "variant", "value"):
        entries[id] |= rating_entry(variant, value)
    return entries


def rating_entry(variant: str, value: int) -> dict[str, Entry]:
    return {Board(RATINGS, VARIANTS[variant], None).name: Entry((-value,))}


def results_of(player_ids: Collection[str], **only: object) -> dict[str, list[Result]]:
    """By player, their ranked attempts that are over, and neither held nor struck off."""
    attempts = Attempt.objects.filter(player__in=player_ids, ranked=True, struck=False, **only)
    rows = attempts.filter(game__ended_at__isnull=False, game__held=False).values_list(
        *("player", "game", "daily__variant", "daily__date"),
        *("game__score", "game__score_ms", "game__score_moves", "listed"),
    )
    results = defaultdict(list)
    for row in rows:
        results[row[0]].append(Result(*row[1:]))
    return results


def entries_of(results: Iterable[Result], unlisted_too: bool = False) -> dict[str, Entry]:
    """One player's entries, by the name of the board. An unlisted win still counts for streaks."""
    entries: dict[str, Entry] = {}
    days_won = set()
    for game_id, variant, day, score, ms, moves, listed in results:
        if won := score == VARIANTS[variant].cards:
            days_won.add(day)
        if not (listed or unlisted_too):
            continue
        daily, fewest, *totals = _boards_for(variant, day)
        entries[daily] = Entry((-score, ms, moves), game_id)
        if won:
            entries[fewest] = Entry((moves, ms), game_id)
            for name in totals:
                wins, total = entries[name].measure if name in entries else (0, 0)
                entries[name] = Entry((wins - 1, total + ms))
    return entries | _streak_entries(days_won)


@lru_cache(maxsize=10_000)  # Naming them would be most of the work of settling a long history.
def _boards_for(variant: str, day: date) -> tuple[str, ...]:
    kinds = DAILY, FEWEST, WEEK, MONTH, ALL_TIME
    return tuple(Board.around(kind, VARIANTS[variant], day).name for kind in kinds)


def _streak_entries(days_won: set[date]) -> dict[str, Entry]:
    """Each day has its own board of current streaks, so a streak lapses without being touched."""
    if not days_won:
        return {}
    lengths, last = runs(days_won), max(days_won)
    current = Entry((-lengths[last],))
    return {
        Board(STREAKS, None, last).name: current,
        Board(STREAKS, None, last + DAY).name: current,
        Board(LONGEST, None, None).name: Entry((-max(lengths.values()),)),
    }

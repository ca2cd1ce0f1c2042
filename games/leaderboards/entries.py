"""From a player's games to their entry on every board. All the rules of ranking are here."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from games.cards.engine.rules import VARIANTS
from games.daily.days import DAY, days_from
from games.daily.streaks import current_run, runs_of
from games.leaderboards.boards import (
    ALL_TIME,
    BOTS,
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
from games.web import rows


class Result(NamedTuple):
    game_id: str
    variant: str
    day: date
    score: int
    ms: int
    moves: int
    listed: bool
    used_undo: bool = False
    by_utc: bool = False


class Entry(NamedTuple):
    measure: Measure
    game_id: str | None = None
    clean: bool = False  # That game was won without an undo.


_RESULTS = f"""
    SELECT a.player_id, a.game_id, d.variant, d.date,
        g.score, g.score_ms, g.score_moves, a.listed, g.used_undo, d.by_utc
    FROM daily_attempt a
    JOIN daily_daily d ON d.id = a.daily_id JOIN play_game g ON g.id = a.game_id
    WHERE a.player_id {rows.ANY} AND a.ranked AND NOT a.struck
        AND g.ended_at IS NOT NULL AND NOT g.held
"""


def entries_for(player_ids: list[str]) -> dict[str, dict[str, Entry]]:
    """By player, then by the name of the board."""
    results, ratings = results_of(player_ids), _rating_entries(player_ids)
    return {id: entries_of(results[id]) | ratings[id] for id in player_ids}


def entries_on(board: Board, player_ids: list[str], listed_from: date) -> dict[str, Entry]:
    """By player, for one board. Results from the day `listed_from` on count as listed."""
    if board.kind == RATINGS:
        entries = _rating_entries(player_ids)
    else:
        results = results_of(player_ids, board)
        entries = {id: entries_of(own, listed_from) for id, own in results.items()}
    name = board.name.removeprefix(BOTS)
    return {id: own[name] for id, own in entries.items() if name in own}


def _rating_entries(player_ids: list[str]) -> dict[str, dict[str, Entry]]:
    sql = f"SELECT player_id, variant, value FROM races_rating WHERE player_id {rows.ANY}"
    entries: dict[str, dict[str, Entry]] = defaultdict(dict)
    for id, variant, value in rows.fetch(f"{sql} AND NOT provisional", player_ids):
        entries[id] |= rating_entry(variant, value)
    return entries


def rating_entry(variant: str, value: int) -> dict[str, Entry]:
    return {Board(RATINGS, VARIANTS[variant], None).name: Entry((-value,))}


def results_of(player_ids: list[str], board: Board | None = None) -> dict[str, list[Result]]:
    """By player, their ranked attempts that are over, and neither held nor struck off.

    With a `board`, only those of its game and period.
    """
    if board and board.rules:
        sql = f"{_RESULTS} AND d.variant = %s AND d.date >= %s AND d.date < %s"
        found = rows.fetch(sql, player_ids, board.rules.id, *board.days)
    else:
        found = rows.fetch(_RESULTS, player_ids)
    results = defaultdict(list)
    for row in found:
        results[row[0]].append(Result(*row[1:]))
    return results


def entries_of(results: Iterable[Result], listed_from: date = date.max) -> dict[str, Entry]:
    """One player's entries, by the name of the board. An unlisted win still counts for streaks."""
    entries: dict[str, Entry] = {}
    days_won: dict[date, bool] = {}
    for game_id, variant, day, score, ms, moves, listed, used_undo, by_utc in results:
        if won := score == VARIANTS[variant].cards:
            days_won[day] = not by_utc
        if not (listed or day >= listed_from):
            continue
        daily, fewest, *totals = _boards_for(variant, day)
        entries[daily] = Entry((-score, ms, moves), game_id, won and not used_undo)
        if won:
            entries[fewest] = Entry((moves, ms), game_id, not used_undo)
            for name in totals:
                wins, total = entries[name].measure if name in entries else (0, 0)
                entries[name] = Entry((wins - 1, total + ms))
    return entries | _streak_entries(days_won)


@lru_cache(maxsize=10_000)  # Naming them would be most of the work for a long history.
def _boards_for(variant: str, day: date) -> tuple[str, ...]:
    kinds = DAILY, FEWEST, WEEK, MONTH, ALL_TIME
    return tuple(Board.around(kind, VARIANTS[variant], day).name for kind in kinds)


def _streak_entries(days_won: dict[date, bool]) -> dict[str, Entry]:
    """The current streaks have a board for each first open day, so a streak lapses untouched."""
    if not (runs := runs_of(days_won)):
        return {}
    entries = {Board(LONGEST, None, None).name: Entry((-max(run.length for run in runs),))}
    # When a day is won, the two before it may still be open.
    for day in days_from(runs[-1].last - DAY * 2, runs[-1].must_win_by):
        if run := current_run(runs, day):
            entries[Board(STREAKS, None, day).name] = Entry((-run.length,))
    return entries

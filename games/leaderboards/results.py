"""From a player's games to their performance on every board. All the rules of ranking are here."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from games.cards.engine.rules import VARIANTS
from games.daily.days import DAY, days_from
from games.daily.models import Attempt
from games.daily.streaks import current_stretch, stretches_of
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
from games.races.models import Rating


class Result(NamedTuple):
    """The figures of an attempt that counts."""

    game_id: str
    variant: str
    day: date
    score: int
    ms: int
    moves: int
    listed: bool
    used_undo: bool = False
    before_forgiveness: bool = False


class Performance(NamedTuple):
    """What ranks one player on one board."""

    measure: Measure
    game_id: str | None = None
    clean: bool = False  # That game was won without an undo.


def performances_of(player_ids: list[str]) -> dict[str, dict[str, Performance]]:
    """By player, then by the name of the board."""
    results, ratings = _results(player_ids), _ratings(player_ids)
    return {id: from_results(results[id]) | ratings[id] for id in player_ids}


def performances_on(
    board: Board, player_ids: list[str], listed_from: date
) -> dict[str, Performance]:
    """By player, for one board. Results from the day `listed_from` on count as listed."""
    if board.kind == RATINGS:
        found = _ratings(player_ids)
    else:
        results = _results(player_ids, board)
        found = {id: from_results(own, listed_from) for id, own in results.items()}
    name = board.name.removeprefix(BOTS)
    return {id: own[name] for id, own in found.items() if name in own}


def _ratings(player_ids: list[str]) -> dict[str, dict[str, Performance]]:
    firm = Rating.objects.filter(player__in=player_ids, provisional=False)
    found: dict[str, dict[str, Performance]] = defaultdict(dict)
    for id, variant, value in firm.values_list("player", "variant", "value"):
        found[id] |= from_rating(variant, value)
    return found


def from_rating(variant: str, value: int) -> dict[str, Performance]:
    return {Board(RATINGS, VARIANTS[variant], None).name: Performance((-value,))}


def _results(player_ids: list[str], board: Board | None = None) -> dict[str, list[Result]]:
    """By player. With a `board`, only those of its game and period."""
    attempts = Attempt.objects.counted().filter(player__in=player_ids)
    if board and board.rules:
        first, end = board.days
        attempts = attempts.filter(
            daily__variant=board.rules.id, daily__date__gte=first, daily__date__lt=end
        )
    results = defaultdict(list)
    for id, *fields in attempts.values_list(
        *("player", "game", "daily__variant", "daily__date"),
        *("game__score", "game__score_ms", "game__score_moves"),
        *("listed", "game__used_undo", "daily__before_forgiveness"),
    ):
        results[id].append(Result._make(fields))
    return results


def from_results(results: Iterable[Result], listed_from: date = date.max) -> dict[str, Performance]:
    """One player's, by the name of the board. An unlisted win still counts for streaks."""
    found: dict[str, Performance] = {}
    days_won: dict[date, bool] = {}
    for game_id, variant, day, score, ms, moves, listed, used_undo, before_forgiveness in results:
        if won := score == VARIANTS[variant].cards:
            days_won[day] = not before_forgiveness
        if not (listed or day >= listed_from):
            continue
        daily, fewest, *totals = _boards_for(variant, day)
        found[daily] = Performance((-score, ms, moves), game_id, won and not used_undo)
        if won:
            found[fewest] = Performance((moves, ms), game_id, not used_undo)
            for name in totals:
                wins, total = found[name].measure if name in found else (0, 0)
                found[name] = Performance((wins - 1, total + ms))
    return found | _from_streaks(days_won)


@lru_cache(maxsize=10_000)  # Naming them would be most of the work for a long history.
def _boards_for(variant: str, day: date) -> tuple[str, ...]:
    kinds = DAILY, FEWEST, WEEK, MONTH, ALL_TIME
    return tuple(Board.around(kind, VARIANTS[variant], day).name for kind in kinds)


def _from_streaks(days_won: dict[date, bool]) -> dict[str, Performance]:
    """The current streaks have a board for each first open day, so a streak lapses untouched."""
    if not (stretches := stretches_of(days_won)):
        return {}
    found = {
        Board(LONGEST, None, None).name: Performance(
            (-max(stretch.length for stretch in stretches),)
        )
    }
    # When a day is won, the two before it may still be open.
    for day in days_from(stretches[-1].last - DAY * 2, stretches[-1].must_win_by):
        if stretch := current_stretch(stretches, day):
            found[Board(STREAKS, None, day).name] = Performance((-stretch.length,))
    return found

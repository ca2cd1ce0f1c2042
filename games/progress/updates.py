"""Keeping the summaries, and the totals of them, equal to the games.

Whatever may change how a game counts queues a Recount, and nothing more. The scheduler's job
`update_progress` then replaces the game's summary, and in the same transaction takes the old one
out of the totals and puts the new one in. So a game counts once, however often it is queued.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain
from operator import add

from django.db import transaction
from django.db.models import Model, QuerySet

from games.cards.engine.rules import VARIANTS
from games.daily.streaks import days_won, runs_of
from games.play.models import Game
from games.players.models import Player
from games.progress.models import BadgeTotal, MonthTotal, StreakTotal, Summary
from games.progress.summaries import summaries_of
from games.races.models import Race, Seat
from games.web import rows

RECOUNT_SECONDS = 0.25
GAMES_AT_ONCE = 40  # In one transaction, for which moves on SQLite wait.
BATCHES_A_RUN = 5  # So that filling an upgraded site leaves time for everything else.

_TRANSACTIONS, _LAST_RUN = "transactions", "last computer run"  # The counters.
_ADVANCE_COUNTER = """
    INSERT INTO progress_counter (name, value) VALUES (%s, %s)
    ON CONFLICT (name) DO UPDATE SET value = excluded.value
    WHERE progress_counter.value = %s RETURNING value
"""
_QUEUE = "INSERT INTO progress_recount (game_id) SELECT id FROM play_game WHERE"
_SUMS = "played", "won", "timed", "ms", "moves", "par_ms", "ms_with_par"

Changes = dict[tuple[object, ...], list[int]]  # By a total's key, what to add to its figures.


def queue_games(games: list[Game]) -> None:
    if ids := [game.id for game in games if game.seq]:
        rows.fetch(f"{_QUEUE} id {rows.ANY}", ids)


def queue_racers(race: Race, seats: list[Seat]) -> None:
    """A game may end long before its race gives it a place."""
    rows.fetch(f"{_QUEUE} id {rows.ANY}", [seat.game_id for seat in seats if seat.game_id])


def queue_games_of(player: Player) -> None:
    rows.fetch(f"{_QUEUE} player_id = %s AND seq > 0", player.id)


def move_progress_to_account(guest: Player, account: Player) -> None:
    """Call it while the games are still the guest's."""
    queue_games_of(guest)
    StreakTotal.objects.filter(player=guest).delete()


def queue_new_pars(_now: datetime | None = None) -> None:
    """A job. The worker may find a deal's par after it has been played, as on an upgraded site."""
    seen = _counter(_LAST_RUN)
    [last] = rows.column("SELECT coalesce(max(id), 0) FROM deals_computerrun")
    if last == seen:
        return
    deals = "SELECT deal_id FROM deals_computerrun WHERE won AND id > %s AND id <= %s"
    with transaction.atomic():
        if rows.fetch(_ADVANCE_COUNTER, _LAST_RUN, last, seen):
            rows.fetch(f"{_QUEUE} deal_id IN ({deals}) AND ended_at IS NOT NULL", seen, last)


def progress_of(player: Player) -> list[QuerySet[Model]]:
    """Their rows, in the order in which to erase them."""
    tables: list[type[Model]] = [Summary, MonthTotal, BadgeTotal, StreakTotal]
    return [table._default_manager.filter(player=player) for table in tables]


def update_progress(_now: datetime | None = None) -> None:
    """A job. It takes the newest first, so that no result waits for an upgrade's backlog."""
    newest = f"SELECT id, game_id FROM progress_recount ORDER BY id DESC LIMIT {GAMES_AT_ONCE}"
    for _ in range(BATCHES_A_RUN):
        if not (recounts := dict(rows.fetch(newest))):
            return
        _update(recounts)


def _counter(name: str) -> int:
    return sum(rows.column("SELECT value FROM progress_counter WHERE name = %s", name))


def _update(recounts: dict[int, str]) -> None:
    """Reads with no lock held. Stores nothing if another updater has written since."""
    counter, ids = _counter(_TRANSACTIONS), [*{*recounts.values()}]
    old, new = rows.select(Summary, f"game_id {rows.ANY}", ids), summaries_of(ids)
    months, badges = _changes(old, new)
    winners = {s.player_id for s in new if s.day and s.score == VARIANTS[s.variant].cards}
    streaks = [_streak_total(id, public) for id in winners for public in (True, False)]
    with transaction.atomic():
        if not rows.fetch(_ADVANCE_COUNTER, _TRANSACTIONS, counter + 1, counter):
            return
        rows.fetch(f"DELETE FROM progress_recount WHERE id {rows.ANY}", list(recounts))
        rows.fetch(f"DELETE FROM progress_summary WHERE game_id {rows.ANY}", ids)
        Summary.objects.bulk_create(new)
        _add("progress_monthtotal", "player_id, variant, month", _SUMS, months)
        _add("progress_badgetotal", "player_id, badge", ["games"], badges)
        StreakTotal.objects.bulk_create(
            streaks,
            update_conflicts=True,
            unique_fields=["player", "public"],
            update_fields=["longest", "latest"],
        )


def _changes(old: Iterable[Summary], new: Iterable[Summary]) -> tuple[Changes, Changes]:
    """To the months' totals, and to the badges'."""
    months: Changes = defaultdict(lambda: [0] * len(_SUMS))
    badges: Changes = defaultdict(lambda: [0])
    for summaries, sign in (old, -1), (new, +1):
        for each in (summary for summary in summaries if summary.counts):
            ms, moves, par_ms = (each.ms, each.moves, each.par_ms or 0) if each.timed else (0, 0, 0)
            figures = 1, each.won, each.timed, ms, moves, par_ms, ms if par_ms else 0
            key = each.player_id, each.variant, each.month
            months[key] = [*map(add, months[key], (sign * figure for figure in figures))]
            for badge in each.badges.split():
                badges[each.player_id, badge][0] += sign
    return months, badges


def _add(table: str, key: str, columns: Sequence[str], changes: Changes) -> None:
    """A total goes once its first column, which counts its games, is back to nothing."""
    if not (values := [(*whose, *figures) for whose, figures in changes.items() if any(figures)]):
        return
    slots = ", ".join([f"({', '.join(['%s'] * len(values[0]))})"] * len(values))
    sums = ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in columns)
    totals = rows.fetch(
        f"""INSERT INTO {table} ({key}, {", ".join(columns)}) VALUES {slots}
        ON CONFLICT ({key}) DO UPDATE SET {sums} RETURNING id, {columns[0]}""",
        *chain(*values),
    )
    if empty := [id for id, games in totals if games <= 0]:
        rows.fetch(f"DELETE FROM {table} WHERE id {rows.ANY}", empty)


def _streak_total(player_id: str, public: bool) -> StreakTotal:
    runs = runs_of(days_won(player_id, public))
    return StreakTotal(
        player_id=player_id,
        public=public,
        longest=max((run.length for run in runs), default=0),
        latest=[[run.length, str(run.must_win_by)] for run in runs[-2:]],
    )

"""Keeping the standings equal to the games and ratings behind them.

Whatever may move a player queues a Change, and nothing more. The scheduler's job `update_boards`
works out those players' standings afresh, and stores the difference.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from django.db import transaction

from games.leaderboards.boards import BOTS
from games.leaderboards.entries import entries_for
from games.leaderboards.index import adjust_count, indexes_of, rebalance
from games.leaderboards.keys import key_of
from games.leaderboards.models import BoardIndex
from games.live.events import Event, Feed
from games.play.models import Game
from games.players.models import Player
from games.races.models import Race, Seat
from games.web import rows

UPDATE_SECONDS = 0.25
PLAYERS_AT_ONCE = 20
BOARDS_AT_ONCE = 20  # In one transaction, for which moves on SQLite wait.

# The index with this name belongs to no board. Its version counts the updater's transactions.
_COUNTER = ""
_ADVANCE_COUNTER = """
    INSERT INTO leaderboards_ladder (name, version, marks, counts) VALUES (%s, 1, '[]', '[]')
    ON CONFLICT (name) DO UPDATE SET version = leaderboards_ladder.version + 1
    WHERE leaderboards_ladder.version = %s RETURNING version
"""
_QUEUE = "INSERT INTO leaderboards_change (player_id) SELECT id FROM players_player WHERE"


def _versions(names: list[str]) -> dict[str, Event]:
    sql = f"SELECT name, version FROM leaderboards_ladder WHERE name {rows.ANY}"
    return {name: {"version": version} for name, version in rows.fetch(sql, names)}


board_events = Feed("boards", _versions)


def queue_update(*players: Player) -> None:
    """Call it in the transaction that changes what these players should have on the boards."""
    rows.fetch(f"{_QUEUE} id {rows.ANY}", [player.id for player in players])


def queue_results(games: list[Game]) -> None:
    """A guest is on no board, and is queued on signing up or in."""
    if ids := [game.player_id for game in games if game.mode.has_boards]:
        rows.fetch(f"{_QUEUE} id {rows.ANY} AND NOT is_guest", ids)


def queue_ratings(race: Race, seats: list[Seat]) -> None:
    if race.rated:
        rows.fetch(f"{_QUEUE} id {rows.ANY}", [seat.player_id for seat in seats])


class _Standing(NamedTuple):
    board: str
    key: bytes
    player_id: str
    game_id: str | None


class _Difference(NamedTuple):
    removed: list[_Standing]
    added: list[_Standing]


def update_boards(_now: datetime | None = None) -> None:
    """A job. It empties the queue."""
    oldest = f"SELECT id, player_id FROM leaderboards_change ORDER BY id LIMIT {PLAYERS_AT_ONCE}"
    while changes := dict(rows.fetch(oldest)):
        if _update(changes) and len(changes) < PLAYERS_AT_ONCE:
            return


def _update(changes: dict[int, str]) -> bool:
    """Reads with no lock held. False if another updater, as at a takeover, has written since."""
    counter = _versions([_COUNTER]).get(_COUNTER, {"version": 0})["version"]
    differences = _differences([*{*changes.values()}])
    names = list(differences)
    for start in range(0, len(names) or 1, BOARDS_AT_ONCE):
        indexes = indexes_of(names[start : start + BOARDS_AT_ONCE]).values()
        with transaction.atomic():
            if not rows.fetch(_ADVANCE_COUNTER, _COUNTER, counter):
                return False
            _store(indexes, differences)
            if start + BOARDS_AT_ONCE >= len(names):
                rows.fetch(f"DELETE FROM leaderboards_change WHERE id {rows.ANY}", list(changes))
        counter += 1
    return True


def _differences(player_ids: list[str]) -> dict[str, _Difference]:
    """By board, for the boards on which these players' standings are not what they should be."""
    is_public = f"id {rows.ANY} AND is_active AND NOT is_guest AND NOT is_hidden"
    is_bot = dict(
        rows.fetch(f"SELECT id, is_bot FROM players_player WHERE {is_public}", player_ids)
    )
    due = {
        _Standing(BOTS + name if is_bot[id] else name, key_of(entry.measure, id), id, entry.game_id)
        for id, entries in entries_for(list(is_bot)).items()
        for name, entry in entries.items()
    }
    sql = "SELECT ladder, key, player_id, game_id FROM leaderboards_standing WHERE player_id"
    found = rows.fetch(f"{sql} {rows.ANY}", player_ids)
    stored = {_Standing(name, bytes(key), player, game) for name, key, player, game in found}
    differences: dict[str, _Difference] = defaultdict(lambda: _Difference([], []))
    for standing in stored - due:
        differences[standing.board].removed.append(standing)
    for standing in due - stored:
        differences[standing.board].added.append(standing)
    return differences


def _store(indexes: Collection[BoardIndex], differences: dict[str, _Difference]) -> None:
    added: list[_Standing] = []
    for index in indexes:
        difference = differences[index.name]
        added += difference.added
        if ids := [standing.player_id for standing in difference.removed]:
            sql = f"DELETE FROM leaderboards_standing WHERE player_id {rows.ANY} AND ladder = %s"
            rows.fetch(sql, ids, index.name)
        for standings, change in (difference.removed, -1), (difference.added, +1):
            for standing in standings:
                adjust_count(index, standing.key, change)
    _insert("leaderboards_standing (ladder, key, player_id, game_id)", added)
    for index in indexes:
        index.version += 1
        rebalance(index)
        board_events.publish_on_commit(index.name, {"version": index.version})
    _insert(
        "leaderboards_ladder (name, version, marks, counts)",
        [(i.name, i.version, json.dumps(i.bounds), json.dumps(i.counts)) for i in indexes],
        """ON CONFLICT (name) DO UPDATE
        SET version = excluded.version, marks = excluded.marks, counts = excluded.counts""",
    )


def _insert(table: str, values: Sequence[tuple[object, ...]], on_conflict: str = "") -> None:
    if values:
        slots = ", ".join([f"({', '.join(['%s'] * len(values[0]))})"] * len(values))
        rows.fetch(f"INSERT INTO {table} VALUES {slots} {on_conflict}", *chain(*values))

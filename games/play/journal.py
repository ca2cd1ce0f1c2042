"""Group commit: all the moves that are waiting, of any game, go into one transaction."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, connection, transaction
from prometheus_client import Counter, Histogram

from games.play.models import Game
from games.play.services import game_ended

MAX_GAMES = 100  # With their moves, within SQLite's limit on a statement's parameters.
MAX_ROWS = 2000

MOVES = Counter("solitaire_moves", "Moves committed")
FAILURES = Counter("solitaire_commit_failures", "Batches of moves that the database failed")
COMMITS = Histogram("solitaire_commit_seconds", "Time to commit a batch of moves")

Row = tuple[str, int, str, int]  # A LoggedMove: game, seq, move, at_ms.


class Entry(NamedTuple):
    game: Game  # As the moves leave it, but with the version on which they were judged.
    moves: list[Row]


class Journal:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="journal")
        self._waiting: list[tuple[Entry, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None

    def commit(self, entry: Entry) -> asyncio.Future[bool]:
        """True once stored. False, with nothing stored, if the game had changed meanwhile."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((entry, stored))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_all())
        return stored

    async def _write_all(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            entries, futures = zip(*self._next_batch(), strict=True)
            outcomes = await loop.run_in_executor(self._thread, write, entries)
            for future, outcome in zip(futures, outcomes, strict=True):
                if isinstance(outcome, Exception):
                    future.set_exception(outcome)
                else:
                    future.set_result(outcome)
        self._writer = None

    def _next_batch(self) -> list[tuple[Entry, asyncio.Future[bool]]]:
        """One entry a game: the statement could not tell which of two had won."""
        batch: dict[str, tuple[Entry, asyncio.Future[bool]]] = {}
        waiting, self._waiting = self._waiting, []
        for item in waiting:
            if len(batch) >= MAX_GAMES or batch.setdefault(item[0].game.id, item) is not item:
                self._waiting.append(item)
        return list(batch.values())


def write(entries: Sequence[Entry]) -> list[bool | Exception]:
    try:
        with COMMITS.time():
            stored = _store(entries)
    except (OperationalError, InterfaceError) as error:
        FAILURES.inc()
        connection.close()  # This thread keeps its connection until it fails.
        return [error] * len(entries)
    except Exception as error:
        if len(entries) == 1:
            return [error]
        return [write([entry])[0] for entry in entries]  # One bad entry must not fail the rest.
    MOVES.inc(sum(len(moves) for game, moves in entries if game.id in stored))
    return [entry.game.id in stored for entry in entries]


# Written by hand because the ORM would cost more than all the rest of a move.
_ADVANCE = """
    WITH moved (game, version, seq, score, score_ms, score_moves, heights, used_undo)
    AS (VALUES {rows})
    UPDATE play_game SET version = moved.version + 1, seq = moved.seq, score = moved.score,
        score_ms = moved.score_ms, score_moves = moved.score_moves, heights = moved.heights,
        used_undo = moved.used_undo
    FROM moved WHERE id = moved.game AND play_game.version = moved.version {locking}
    RETURNING id
"""
# PostgreSQL locks rows as it meets them, which could deadlock with `services.lock`.
_IN_ORDER = """
    AND id IN (SELECT id FROM play_game WHERE id IN (SELECT game FROM moved)
               ORDER BY id FOR NO KEY UPDATE)
"""
_LOG = "INSERT INTO play_loggedmove (game_id, seq, move, at_ms) VALUES {rows}"


def _fill(statement: str, rows: Sequence[tuple[str | int, ...]]) -> tuple[str, list[str | int]]:
    marks = ",".join([f"({','.join(['%s'] * len(rows[0]))})"] * len(rows))
    locking = _IN_ORDER if connection.features.has_select_for_update else ""
    return statement.format(rows=marks, locking=locking), list(chain(*rows))


@transaction.atomic
def _store(entries: Sequence[Entry]) -> set[str]:
    games = [
        (g.id, g.version, g.seq, g.score, g.score_ms, g.score_moves, g.heights, g.used_undo)
        for g, _ in entries
    ]
    with connection.cursor() as cursor:
        cursor.execute(*_fill(_ADVANCE, games))
        stored = {id for (id,) in cursor.fetchall()}
        rows = [row for game, moves in entries if game.id in stored for row in moves]
        for start in range(0, len(rows), MAX_ROWS):
            cursor.execute(*_fill(_LOG, rows[start : start + MAX_ROWS]))
    for game, _ in entries:
        if game.ended_at and game.id in stored:
            Game.objects.filter(id=game.id).update(ended_at=game.ended_at, held=game.held)
            game_ended.send(Game, game=Game.objects.get(id=game.id))
    return stored


journal = Journal()

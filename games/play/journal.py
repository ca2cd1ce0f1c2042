"""Group commit: all the moves that are waiting, of any game, go into one transaction."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import NamedTuple

import orjson
from django.db import IntegrityError, connection, transaction
from prometheus_client import Counter, Histogram

from games.live.batches import Batcher
from games.live.heartbeat import heartbeat
from games.play.models import Game
from games.web.outages import OUTAGE

MOVES = Counter("solitaire_moves", "Moves committed")
FAILURES = Counter("solitaire_commit_failures", "Batches of moves that the database failed")
COMMITS = Histogram("solitaire_commit_seconds", "Time to commit a batch of moves")

Row = tuple[str, int, str, int]  # A LoggedMove: game, seq, move, at_ms.


class Commit(NamedTuple):
    game: Game  # As the moves leave it, but with the version on which they were judged.
    moves: list[Row]  # Empty for a game that is resigned.


def write(commits: Sequence[Commit]) -> list[bool | Exception]:
    """For each: True once stored, or False, with nothing stored, if its game had changed."""
    try:
        with COMMITS.time():
            stored = _store(commits)
    except OUTAGE:
        FAILURES.inc()
        heartbeat.probe = partial(_rehearse, commits)
        raise
    except Exception as error:
        if len(commits) == 1:
            return [error]
        return [write([commit])[0] for commit in commits]  # One bad commit must not fail the rest.
    MOVES.inc(sum(len(moves) for game, moves in commits if game.id in stored))
    return [commit.game.id in stored for commit in commits]


def _table(*types: str) -> str:
    """A JSON parameter's rows. One parameter costs far less to send than hundreds."""
    if connection.vendor == "sqlite":
        cells = (f"json_extract(value, '$[{index}]')" for index in range(len(types)))
        return f"SELECT {', '.join(cells)} FROM json_each(%s)"
    cells = (f"(value->>{index})::{type}" for index, type in enumerate(types))
    return f"SELECT {', '.join(cells)} FROM jsonb_array_elements(%s::jsonb)"


# PostgreSQL locks rows as it meets them, which could deadlock with `lock_games`.
_IN_ORDER = """AND id IN (
    SELECT id FROM play_game WHERE id IN (SELECT game FROM moved) ORDER BY id FOR NO KEY UPDATE
)"""
# Written by hand because the ORM would cost more than all the rest of a move.
_ADVANCE = f"""
    WITH moved (game, version, seq, score, score_ms, score_moves, heights, effort, used_undo)
    AS ({_table("text", "int", "int", "int", "bigint", "int", "text", "text", "boolean")})
    UPDATE play_game SET version = moved.version + 1, seq = moved.seq, score = moved.score,
        score_ms = moved.score_ms, score_moves = moved.score_moves, heights = moved.heights,
        effort = moved.effort, used_undo = moved.used_undo
    FROM moved WHERE id = moved.game AND play_game.version = moved.version
    {_IN_ORDER if connection.features.has_select_for_update else ""}
    RETURNING id
"""
_ADVANCED = attrgetter(
    "id", "version", "seq", "score", "score_ms", "score_moves", "heights", "effort", "used_undo"
)
_LOG = f"""
    INSERT INTO play_loggedmove (game_id, seq, move, at_ms)
    {_table("text", "int", "text", "bigint")}
"""

_SELDOM = ["ended_at", "held", "follow_up_due", "opens_at", "pause_left_ms"]  # Changed by a move.


@transaction.atomic
def _rehearse(commits: Sequence[Commit]) -> None:
    """Fails for as long as moves cannot be stored, and stores none."""
    with suppress(IntegrityError):
        _store(commits)
    transaction.set_rollback(True)


@transaction.atomic
def _store(commits: Sequence[Commit]) -> set[str]:
    games = [_ADVANCED(game) for game, _ in commits]
    with connection.cursor() as cursor:
        cursor.execute(_ADVANCE, [orjson.dumps(games).decode()])
        stored = {id for (id,) in cursor.fetchall()}
        log = [row for game, moves in commits if game.id in stored for row in moves]
        cursor.execute(_LOG, [orjson.dumps(log).decode()])
    for game, _ in commits:
        if game.id in stored and (game.ended_at or game.resumes_at):
            game.follow_up_due = game.ended_at is not None
            game.save(update_fields=_SELDOM)
    return stored


# One commit a game in each batch: the statement could not tell which of two had won.
journal = Batcher(write, most=500, apart=lambda commit: commit.game.id, urgent=True)

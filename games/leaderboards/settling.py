"""Keeping the standings equal to the games behind them.

Whatever may move a player stores a Change, in its own transaction, and nothing more. `settle` then
works out that player's standings afresh. Every server process settles once a second, and before it
shows a board.
"""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction

from games.daily.models import Attempt
from games.leaderboards import ladders
from games.leaderboards.entries import entries_for
from games.leaderboards.keys import key_of
from games.leaderboards.models import Change, Ladder, Standing
from games.live.events import Event, Feed
from games.play.models import Game
from games.players.models import Player
from games.races.models import Race, Rating, Seat

BATCH = 20  # Players in one transaction. On SQLite, moves wait for it.
PUBLIC = {"is_guest": False, "is_hidden": False, "is_active": True}


def _versions(names: Collection[str]) -> dict[str, Event]:
    found = Ladder.objects.filter(name__in=names).values_list("name", "version")
    return {name: {"version": version} for name, version in found}


board_events = Feed("boards", _versions)


def note_results(games: list[Game]) -> None:
    Change.objects.bulk_create(Change(player_id=g.player_id) for g in games if g.mode.has_boards)


def note_ratings(race: Race, seats: list[Seat]) -> None:
    if race.rated:
        Change.objects.bulk_create(Change(player_id=seat.player_id or "") for seat in seats)


def note_attempt(instance: Attempt, created: bool = False, **_: object) -> None:
    if not created:
        Change.objects.create(player_id=instance.player_id)


def note_rating(instance: Rating, **_: object) -> None:
    Change.objects.create(player_id=instance.player_id)


def note_player(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **_: object
) -> None:
    if not created and (update_fields is None or update_fields & PUBLIC.keys()):
        Change.objects.create(player=instance)


def note_merge(_guest: Player, account: Player) -> None:
    Change.objects.create(player=account)


def settle() -> bool:
    """Deals with the oldest changes, and says whether there were any."""
    if not Change.objects.exists():
        return False
    with transaction.atomic():
        # One settler at a time, on the row of a ladder that no board has.
        Ladder.objects.select_for_update().get_or_create(name="")
        changes = dict(Change.objects.order_by("id").values_list("id", "player")[:BATCH])
        _restate(set(changes.values()))
        Change.objects.filter(id__in=changes).delete()
    return True


def settle_all(_now: object = None) -> None:
    while settle():
        pass


class _Row(NamedTuple):
    ladder: str
    key: bytes
    player_id: str
    game_id: str | None


def _restate(player_ids: set[str]) -> None:
    public = list(Player.objects.filter(id__in=player_ids, **PUBLIC).values_list("id", flat=True))
    due = {
        _Row(name, key_of(entry.measure, id), id, entry.game_id)
        for id, entries in entries_for(public).items()
        for name, entry in entries.items()
    }
    standings = Standing.objects.filter(player__in=player_ids)
    stored = {
        _Row(name, bytes(key), *ids) for name, key, *ids in standings.values_list(*_Row._fields)
    }
    _move(gone=stored - due, come=due - stored)


def _move(gone: set[_Row], come: set[_Row]) -> None:
    names = {row.ladder for row in gone | come}
    touched = {name: ladders.empty_ladder(name) for name in names} | Ladder.objects.in_bulk(names)
    for id in {row.player_id for row in gone}:
        left = [row.ladder for row in gone if row.player_id == id]
        Standing.objects.filter(player=id, ladder__in=left).delete()
    Standing.objects.bulk_create(Standing(**row._asdict()) for row in come)
    for row in gone | come:
        ladders.tally(touched[row.ladder], row.key, +1 if row in come else -1)
    for ladder in touched.values():
        ladder.version += 1
        ladders.reshelve(ladder)
    Ladder.objects.bulk_create(
        touched.values(),
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["version", "marks", "counts"],
    )
    board_events.changed(*names)

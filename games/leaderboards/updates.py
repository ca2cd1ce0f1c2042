"""Keeping the standings equal to the games and ratings behind them. Its keys are players' ids."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from django.db.models import Q

from games.leaderboards.boards import BOTS
from games.leaderboards.index import adjust_count, indexes_of, rebalance
from games.leaderboards.keys import key_of
from games.leaderboards.models import BoardIndex, Standing
from games.leaderboards.results import performances_of
from games.live.events import Event, Feed
from games.play.models import Game
from games.players.models import Player
from games.races.models import Race, Seat
from games.web.derived.services import DerivedTable, Write, update

BOARDS_AT_ONCE = 20  # In one transaction.


def _versions(names: list[str]) -> dict[str, Event]:
    found = BoardIndex.objects.filter(name__in=names).values_list("name", "version")
    return {name: {"version": version} for name, version in found}


board_events = Feed("boards", _versions)


def queue_update(*players: Player) -> None:
    """Call it in the transaction that changes what these players should have on the boards."""
    standings.queue(player.id for player in players)


def queue_results(games: list[Game]) -> None:
    """A guest is on no board, and is queued on signing up or in."""
    standings.queue(g.player_id for g in games if g.mode.has_boards and not g.player.is_guest)


def queue_ratings(race: Race, seats: list[Seat]) -> None:
    if race.rated:
        standings.queue(seat.player_id for seat in seats if seat.player_id)


class _Change(NamedTuple):
    sign: int  # The standing goes at -1, and comes at +1.
    key: bytes
    player_id: str
    game_id: str | None


def _plan(player_ids: list[str]) -> list[Write]:
    changes = _changes(player_ids)
    indexes = [*indexes_of(changes).values()]
    starts = range(0, len(indexes), BOARDS_AT_ONCE)
    return [partial(_store, indexes[start : start + BOARDS_AT_ONCE], changes) for start in starts]


def _changes(player_ids: list[str]) -> dict[str, list[_Change]]:
    """By board, for the boards on which these players' standings are not what they should be."""
    shown = Player.objects.filter(
        id__in=player_ids, is_active=True, is_guest=False, is_hidden=False
    )
    is_bot = dict(shown.values_list("id", "is_bot"))
    due = {
        (BOTS * is_bot[id] + name, key_of(performance.measure, id), id, performance.game_id)
        for id, performances in performances_of(list(is_bot)).items()
        for name, performance in performances.items()
    }
    found = Standing.objects.filter(player__in=player_ids)
    stored = {
        (name, bytes(key), player, game)
        for name, key, player, game in found.values_list("board", "key", "player", "game")
    }
    changes = defaultdict(list)
    for sign, differing in (-1, stored - due), (+1, due - stored):
        for name, key, player, game in differing:
            changes[name].append(_Change(sign, key, player, game))
    return changes


def _store(indexes: list[BoardIndex], changes: dict[str, list[_Change]]) -> None:
    added, gone = [], Q()
    for index in indexes:
        if keys := [change.key for change in changes[index.name] if change.sign < 0]:
            gone |= Q(board=index.name, key__in=keys)
        for sign, key, player, game in changes[index.name]:
            adjust_count(index, key, sign)
            if sign > 0:
                added.append(Standing(board=index.name, key=key, player_id=player, game_id=game))
    if gone:
        Standing.objects.filter(gone).delete()
    Standing.objects.bulk_create(added)
    for index in indexes:
        index.version += 1
        rebalance(index)
        board_events.publish_on_commit(index.name, {"version": index.version})
    fields = ["version", "bounds", "counts"]
    BoardIndex.objects.bulk_create(
        indexes, update_conflicts=True, unique_fields=["name"], update_fields=fields
    )


standings = DerivedTable("boards", _plan)
update_boards = partial(update, standings)

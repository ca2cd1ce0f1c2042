"""Deleting accounts, in transactions so small that others' moves hardly wait for them.

One transaction closes the account and stores a Deletion. The request then erases a first batch,
which for most players is everything, and the scheduler erases another each second until none is
left. A nameless row stays, with the games that are part of others' races.
"""

import logging
from datetime import datetime, timedelta
from itertools import accumulate
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import CharField, Exists, OuterRef, Q, QuerySet, Sum, Value
from django.db.models.functions import Cast, Coalesce

from games.accounts.models import Deletion, DeviceLink
from games.fairplay.services import erase_fair_play
from games.friends.services.records import erase_friends
from games.leaderboards.leagues.services import leave_all_leagues
from games.leaderboards.updates import queue_update
from games.pages.models import Feedback
from games.play.endings import end_games
from games.play.models import Game
from games.players.credentials import recheck_sockets
from games.players.models import Player
from games.players.names import FORMER_PLAYER
from games.progress.updates import progress_of
from games.puzzles.models import Puzzle
from games.races.models import Challenge, Race, Seat, Ticket
from games.tournaments.services.accounts import leave_all_tournaments
from games.web.ids import new_id

logger = logging.getLogger(__name__)

# The most in one transaction. A single game may have more moves than this.
BATCH_ROWS = 50
BATCH_MOVES = 5000
LEFT_TO_THE_REQUEST = timedelta(seconds=2)
IDLE_GUESTS_STAY = timedelta(days=7)


def delete_account(player: Player, now: datetime) -> bool:
    """Closes it at once. Returns whether all its data is erased too, or some must follow."""
    deletion = _close(player, now)
    try:
        with _deleted_ids().open("a") as file:
            print(player.id, file=file)
    except OSError as error:
        logger.warning("A restore would bring this deleted account back: %s", error)
    return _erase_batch(deletion, now)


def _deleted_ids() -> Path:
    """Outside the database, so that it outlasts a restore."""
    return Path(settings.DATA_DIR, "deleted-players")


def delete_again(now: datetime) -> int:
    """After a restore: closes the accounts that this data folder has seen deleted, to be erased."""
    ids = set(_deleted_ids().read_text().split()) if _deleted_ids().exists() else set()
    named = Player.objects.exclude(id__in=Player.objects.deleted())
    returned = ids.intersection(named.values_list("id", flat=True).iterator())
    return len([_close(Player.objects.get(id=id), now) for id in returned])


def continue_deletions(now: datetime) -> None:
    """A job. It picks at random, so that a large account does not make the others wait."""
    unfinished = Deletion.objects.filter(closed_at__lte=now - LEFT_TO_THE_REQUEST)
    if deletion := unfinished.order_by("?").first():
        _erase_batch(deletion, now)


@transaction.atomic
def _close(player: Player, now: datetime) -> Deletion:
    player.name, player.email = f"{FORMER_PLAYER} {new_id()[:6]}", ""
    player.chosen_name = player.favourites = ""
    player.is_active, player.is_hidden = False, True
    player.set_unusable_password()
    fields = ["name", "chosen_name", "favourites", "email", "is_active", "is_hidden", "password"]
    player.save(update_fields=fields)
    queue_update(player)
    player.tokens.all().delete()
    DeviceLink.objects.filter(player=player).delete()
    Ticket.objects.filter(player=player).delete()
    _erase_from_admin_log(player)
    recheck_sockets(player.id)
    return Deletion.objects.get_or_create(player=player, defaults={"closed_at": now})[0]


def _erase_from_admin_log(player: Player) -> None:
    """The log keeps what was done, but also how each row read at the time."""
    for rows in (
        Player.objects.filter(id=player.id),
        player.attempts,
        player.feedback_set,
        player.hosted,
    ):
        LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(rows.model),
            object_id__in=rows.values(text=Cast("pk", CharField())),
        ).update(object_repr=FORMER_PLAYER)


def _erase_batch(deletion: Deletion, now: datetime) -> bool:
    """Returns whether that was the last. Safe to interrupt anywhere, and to repeat."""
    player = deletion.player
    # Other games are deleted unended: ending one would send its socket to read a row that is gone.
    end_games(_games_to_end(player), now)
    leave_all_leagues(player)
    leave_all_tournaments(player, now)
    erase_friends(player, now)
    erase_fair_play(player)
    never_raced = Q(race__starts_at=None) | ~Q(race__aborted="")
    is_done = (
        _delete_some(player.ratings.all())
        and all(map(_delete_some, progress_of(player)))
        and _delete_some(player.known_games.all())
        and _delete_some(player.settings.all())
        and _delete_some(player.puzzle_attempts.all())
        and _delete_some(player.puzzle_ratings.all())
        and _delete_some(Puzzle.objects.filter(game__player=player))
        and _delete_some(Challenge.objects.filter(game__player=player))
        and _delete_some(Feedback.objects.filter(player=player))
        and _delete_some(player.attempts.all())
        and _delete_some(_races_with_nobody_else(deletion), Coalesce(Sum("seats__game__seq"), 0))
        and _delete_some(Seat.objects.filter(never_raced, recording__player=player))
        and _delete_some(player.games.filter(seat=None, ghosts=None), "seq")
    )
    if is_done:
        deletion.delete()
    return is_done


def _delete_some(rows: QuerySet[Any], moves: Any = None) -> bool:
    """Returns whether that was all. `moves` says how many logged moves go with each row."""
    found = dict(rows.values_list("pk", moves or Value(0))[: BATCH_ROWS + 1])
    totals = zip(found, accumulate(found.values()), strict=True)
    ids = [id for id, total in totals if total <= BATCH_MOVES][:BATCH_ROWS] or list(found)[:1]
    if ids:
        rows.filter(pk__in=ids).delete()
    return len(ids) == len(found)


def _games_to_end(player: Player) -> list[str]:
    """Their own in races, and those of anyone who is still waiting to race their recording."""
    running = Game.objects.filter(ended_at=None).values_list("id", flat=True)
    waiting = Race.objects.filter(seats__recording__player=player, starts_at=None)
    own = running.filter(player=player, seat__isnull=False)
    return [*own, *running.filter(seat__race__in=waiting)]


def _races_with_nobody_else(deletion: Deletion) -> QuerySet[Race]:
    """Those that were over when the account closed, such as against the computer."""
    player, seats = deletion.player, Seat.objects.filter(race=OuterRef("pk"))
    others = seats.filter(level=None).exclude(player=player).exclude(recording__player=player)
    own = Race.objects.filter(id__in=player.seats.values("race"))
    return own.filter(~Exists(others), finished_at__lte=deletion.closed_at)


def remove_idle_guests(now: datetime) -> int:
    """Deletes a batch of old guests who never played, and joined or followed nothing."""
    long_ago = now - IDLE_GUESTS_STAY
    worth_keeping = Game.objects.filter(
        Q(seq__gt=0) | Q(created_at__gt=long_ago) | Q(seat__race__starts_at__isnull=False)
    )
    ties = "memberships", "entries", "hosted", "puzzle_attempts", "follows"
    old = Player.objects.filter(is_guest=True, created_at__lt=long_ago, **dict.fromkeys(ties))
    idle = old.exclude(games__in=worth_keeping).values_list("id", flat=True)
    ids = list(idle[:BATCH_ROWS])  # Before the transaction, for which moves on SQLite would wait.
    with transaction.atomic():
        ids = list(idle.filter(id__in=ids))  # One of them may have come back since.
        races = list(Race.objects.filter(seats__player__in=ids).values_list("id", flat=True))
        Player.objects.filter(id__in=ids, is_guest=True).delete()
        Race.objects.filter(id__in=races, seats=None).delete()
    return len(ids)

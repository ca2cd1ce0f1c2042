from datetime import datetime, timedelta

from django.contrib.admin.models import LogEntry
from django.contrib.auth import hashers
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.limits.services import Limit
from games.pages.models import Feedback
from games.play.endings import end_games
from games.play.models import Game
from games.players.credentials import issue_token, recheck_sockets
from games.players.models import Player
from games.players.names import FORMER_PLAYER
from games.races.models import Challenge, Race, Seat, Ticket
from games.web.ids import new_id
from games.web.refusals import Conflict

CHANGES = Limit("changes to your account", 20, 3600)
PASSWORD_CHECKS = Limit("uses of your password", 60, 600)
WRONG_PASSWORDS = Limit("tries at your password", 10, 600)
MAX_TOKENS = 20
IDLE_GUESTS_STAY = timedelta(days=7)


def check_password(player: Player, password: str) -> None:
    """For a player who is signed in already. Raises ValidationError if it is wrong."""
    now = timezone.now()
    PASSWORD_CHECKS.spend(player.id, now)
    WRONG_PASSWORDS.spend(player.id, now)
    # The player's own method would upgrade an old hash, and that signs every session out.
    if not hashers.check_password(password, player.password):
        raise ValidationError("That is not your password.")
    WRONG_PASSWORDS.refund(player.id, now)


def create_token(player: Player, label: str) -> str:
    if player.tokens.count() >= MAX_TOKENS:
        raise Conflict(f"You have {MAX_TOKENS} tokens, which is the most. Revoke one first.")
    return issue_token(player, label)


@transaction.atomic
def revoke_token(player: Player, id: str) -> None:
    player.tokens.filter(id=id).delete()
    recheck_sockets(player.id)


def close(player: Player, now: datetime) -> None:
    """Erases a player. A nameless row stays, with the games that are part of others' races."""
    unshared = _races_with_nobody_else(player)
    # The rest are deleted as they are: ending one would send its socket to read a row that is gone.
    end_games(_games_to_end(player), now)
    with transaction.atomic():
        player.name, player.email = f"{FORMER_PLAYER} {new_id()[:6]}", ""
        player.is_active, player.is_hidden = False, True
        player.set_unusable_password()
        player.save(update_fields=["name", "email", "is_active", "is_hidden", "password"])
        _erase_from_admin_log(player)
        never_raced = Q(race__starts_at=None) | ~Q(race__aborted="")
        for rows in (
            player.tokens,
            player.attempts,
            player.ratings,
            player.memberships,
            Ticket.objects.filter(player=player),
            Feedback.objects.filter(player=player),
            Challenge.objects.filter(game__player=player),
            Race.objects.filter(id__in=unshared),
            Seat.objects.filter(never_raced, recording__player=player),
            player.games.filter(seat=None, ghosts=None),
        ):
            rows.all().delete()
        recheck_sockets(player.id)


def _races_with_nobody_else(player: Player) -> list[str]:
    """Those that are over, such as against a pacer."""
    own = Race.objects.filter(seats__player=player, finished_at__isnull=False)
    others = Seat.objects.filter(race__in=own, pace="").exclude(player=player)
    shared = others.exclude(recording__player=player).values("race")
    return list(own.exclude(id__in=shared).values_list("id", flat=True))


def _games_to_end(player: Player) -> list[str]:
    """Their own in races, and those of anyone who is still waiting to race their recording."""
    waiting = Race.objects.filter(seats__recording__player=player, starts_at=None)
    seated = Q(player=player, seat__isnull=False) | Q(seat__race__in=waiting)
    return list(Game.objects.filter(seated, ended_at=None).values_list("id", flat=True))


def _erase_from_admin_log(player: Player) -> None:
    """The log keeps what was done, but also how each row read at the time."""
    for rows in Player.objects.filter(id=player.id), player.attempts, player.feedback_set:
        LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(rows.model),
            object_id__in=[str(id) for id in rows.values_list("pk", flat=True)],
        ).update(object_repr=FORMER_PLAYER)


def remove_idle_guests(now: datetime) -> int:
    """Deletes some of the guests who never made a move and whom nobody would miss."""
    long_ago = now - IDLE_GUESTS_STAY
    telling = Game.objects.filter(
        Q(seq__gt=0) | Q(created_at__gt=long_ago) | Q(seat__race__starts_at__isnull=False)
    )
    old = Player.objects.filter(is_guest=True, created_at__lt=long_ago, memberships=None)
    idle = old.exclude(games__in=telling).values_list("id", flat=True)
    ids = list(idle[:200])  # Before the transaction, for which moves on SQLite would wait.
    with transaction.atomic():
        ids = list(idle.filter(id__in=ids))  # One of them may have come back since.
        races = list(Race.objects.filter(seats__player__in=ids).values_list("id", flat=True))
        Player.objects.filter(id__in=ids, is_guest=True).delete()
        Race.objects.filter(id__in=races, seats=None).delete()
    return len(ids)

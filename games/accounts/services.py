from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from games.limits.services import Limit
from games.pages.models import Feedback
from games.play.models import Game
from games.play.services import end_games
from games.players.credentials import issue_token, recheck_sockets
from games.players.models import Player
from games.races.models import Challenge, Race, Ticket
from games.web.ids import new_id
from games.web.refusals import Conflict

CHANGES = Limit("changes to your account", 20, 3600)
MAX_TOKENS = 20
IDLE_GUESTS_STAY = timedelta(days=7)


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
    # The rest are deleted as they are: ending one would send its socket to read a row that is gone.
    end_games(
        player.games.filter(seat__isnull=False, ended_at=None).values_list("id", flat=True), now
    )
    with transaction.atomic():
        player.name, player.email = f"Former player {new_id()[:6]}", ""
        player.is_active, player.is_hidden = False, True
        player.set_unusable_password()
        player.save(update_fields=["name", "email", "is_active", "is_hidden", "password"])
        for rows in (
            player.tokens,
            player.attempts,
            player.ratings,
            player.memberships,
            Ticket.objects.filter(player=player),
            Feedback.objects.filter(player=player),
            Challenge.objects.filter(game__player=player),
            player.games.filter(seat=None, ghosts=None),
        ):
            rows.all().delete()
        recheck_sockets(player.id)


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

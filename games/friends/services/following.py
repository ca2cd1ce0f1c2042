"""Following, blocking and reporting another player."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.friends.models import Block, DirectChallenge, Follow, Privacy, Report
from games.friends.services.challenges import close_all
from games.players.models import Player
from games.players.names import key_of
from games.players.services import lock_players
from games.web.limits.services import Limit
from games.web.refusals import Conflict, Forbidden, NotFound

MOST_FRIENDS = 200
CHANGES = Limit(gettext_noop("Too many changes to your friends."), 300, 3600)
REPORTS = Limit(gettext_noop("Too many reports from your network."), 60, 3600)


def other_player(visitor: Player | None, id: str) -> Player:
    if not (other := Player.objects.filter(id=id, is_active=True, is_hidden=False).first()):
        raise NotFound(_("There is no such player."))
    if other == visitor:
        raise Conflict(_("That is you."))
    return other


def friends_of(player: Player) -> list[Player]:
    return list(Player.objects.filter(followers__player=player, is_active=True, is_hidden=False))


def followed_ids(player: Player) -> set[str]:
    return set(player.follows.values_list("other", flat=True))


def blocked_by(player: Player) -> list[Player]:
    shown = Player.objects.filter(is_active=True, is_hidden=False)
    return list(shown.filter(blocked_by__player=player).order_by("name"))


def blocks_among(player_ids: list[str]) -> list[tuple[str, str]]:
    blocks = Block.objects.filter(player__in=player_ids, other__in=player_ids)
    return list(blocks.values_list("player", "other"))


def is_followed(player: Player) -> bool:
    return player.followers.exists()


def not_followed_back(player: Player, most: int = 20) -> list[Player]:
    """The latest of the player's followers whom they do not follow."""
    shown = player.followers.filter(player__is_active=True, player__is_hidden=False)
    strangers = shown.exclude(player__in=player.follows.values("other"))
    return [each.player for each in strangers.select_related("player").order_by("-id")[:most]]


def _between(player: Player, other: Player) -> Q:
    return Q(player=player, other=other) | Q(player=other, other=player)


def follow(player: Player, other: Player) -> None:
    CHANGES.spend(player.id)
    with transaction.atomic():
        lock_players(player.id, other.id)
        if Block.objects.filter(_between(player, other)).exists():
            raise Forbidden(_("You cannot follow this player."))
        shown = player.follows.filter(other__is_active=True, other__is_hidden=False)
        if shown.exclude(other=other).count() >= MOST_FRIENDS:
            raise Conflict(
                _("You follow %(most)s players, which is the most.") % {"most": MOST_FRIENDS}
            )
        Follow.objects.get_or_create(player=player, other=other)


def unfollow(player: Player, other: Player) -> None:
    player.follows.filter(other=other).delete()


def block(player: Player, other: Player, now: datetime) -> None:
    """Neither can then follow, challenge or rematch the other, and the queue keeps them apart."""
    CHANGES.spend(player.id)
    with transaction.atomic():
        lock_players(player.id, other.id)
        Block.objects.get_or_create(player=player, other=other)
        separate(player, other, now)


def separate(player: Player, other: Player, now: datetime) -> None:
    Follow.objects.filter(_between(player, other)).delete()
    close_all(player.challenges_received.filter(sender=other), DirectChallenge.State.DECLINED, now)
    close_all(player.challenges_sent.filter(recipient=other), DirectChallenge.State.WITHDRAWN, now)


def unblock(player: Player, other: Player) -> None:
    player.blocks.filter(other=other).delete()


def report(player: Player, other: Player, address: str) -> None:
    REPORTS.spend(address)
    Report.objects.get_or_create(player=player, other=other, name=other.bare_name)


def privacy_of(player: Player) -> Privacy:
    return Privacy.objects.filter(player=player).first() or Privacy(player=player)


@transaction.atomic
def set_privacy(
    player: Player, declines_challenges: bool, appears_offline: bool, now: datetime
) -> None:
    lock_players(player.id)
    Privacy(
        player=player, declines_challenges=declines_challenges, appears_offline=appears_offline
    ).save()
    if declines_challenges:
        close_all(player.challenges_received.all(), DirectChallenge.State.DECLINED, now)


def account_named(name: str) -> Player | None:
    accounts = Player.objects.filter(is_guest=False, is_active=True, is_hidden=False)
    return accounts.filter(name_key=key_of(name)).first()

"""A player's rows here, when they are exported, erased, or moved from a guest to an account."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.friends.models import Block, DirectChallenge, Follow, Privacy, Report
from games.friends.services.challenges import State, close_all
from games.friends.services.following import privacy_of, separate
from games.live.models import Presence
from games.players.models import Player
from games.players.services import lock_players


def export_friends(player: Player) -> dict[str, list[object]]:
    """Who has blocked or reported them is those players' own."""
    challenge = "id", "sender", "recipient", "variant", "state", "game", "race", "created_at"
    lists = {
        "follows": player.follows.values_list("other", flat=True),
        "followers": player.followers.values_list("player", flat=True),
        "blocks": player.blocks.values_list("other", flat=True),
        "reports": player.reports.values("other", "name", "sent_at"),
        "privacy": Privacy.objects.filter(player=player).values(
            "declines_challenges", "appears_offline"
        ),
        "direct_challenges": DirectChallenge.objects.filter(
            Q(sender=player) | Q(recipient=player)
        ).values(*challenge),
    }
    return {name: list(found) for name, found in lists.items()}


@transaction.atomic
def erase_friends(player: Player, now: datetime) -> None:
    lock_players(player.id)
    challenges = DirectChallenge.objects.filter(Q(sender=player) | Q(recipient=player))
    close_all(challenges, State.WITHDRAWN, now)  # So that the others' pages hear of it.
    challenges.delete()
    for model in Follow, Block, Report:
        model.objects.filter(Q(player=player) | Q(other=player)).delete()
    Privacy.objects.filter(player=player).delete()
    Presence.objects.filter(holder=player.id).delete()


def move_friends_to_account(guest: Player, account: Player) -> None:
    """What the account has already, or what lies between the two, is deleted with the guest."""
    lock_players(guest.id, account.id)
    for model in Follow, Block, Report:
        for own, far in ("player", "other"), ("other", "player"):
            had = model.objects.filter(**{own: account}).values(far)
            moving = model.objects.filter(**{own: guest}).exclude(**{far: account})
            moving.exclude(**{f"{far}__in": had}).update(**{own: account})
    guest.challenges_sent.exclude(recipient=account).update(sender=account)
    guest.challenges_received.exclude(sender=account).update(recipient=account)
    blocks = Block.objects.filter(Q(player=account) | Q(other=account))
    for block in blocks.select_related("player", "other"):
        separate(block.player, block.other, timezone.now())
    if not Privacy.objects.filter(player=account).exists():
        Privacy.objects.filter(player=guest).update(player=account)
    if privacy_of(account).declines_challenges:
        close_all(account.challenges_received.all(), State.DECLINED, timezone.now())

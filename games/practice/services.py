from datetime import datetime

from django.db import transaction

from games.deals import services as deals
from games.deals.models import Deal
from games.engine.rules import VARIANTS, Rules
from games.play.models import Game
from games.play.services import NEW_GAMES, new_game
from games.players.models import Player


def start(
    player: Player, rules: Rules, now: datetime, difficulty: str = "", plain: bool = False
) -> Game:
    NEW_GAMES.spend(player.id, now)
    with transaction.atomic():
        if plain:
            return _begin(player, deals.plain_shuffle(rules, now), now)
        deal = deals.take(rules, difficulty, opens_at=now)
        return _begin(player, deal or _second_hand(player, rules, difficulty, now), now)


def _second_hand(player: Player, rules: Rules, difficulty: str, now: datetime) -> Deal:
    """With the pool dry, an open deal: the latest that this player has not had, if there is one."""
    proved = Deal.objects.filter(variant=rules.id, opens_at__lte=now).exclude(solution="")
    if difficulty:
        proved = proved.filter(difficulty=difficulty)
    proved = proved.order_by("-opens_at")
    if deal := proved.exclude(game__player=player).first() or proved.last():
        return deal
    raise deals.NoDealYet(rules)


def start_on(player: Player, deal: Deal, now: datetime) -> Game:
    """Practice on a deal from `open_deal`."""
    NEW_GAMES.spend(player.id, now)
    return _begin(player, deal, now)


def _begin(player: Player, deal: Deal, now: datetime) -> Game:
    rules = VARIANTS[deal.variant]
    return new_game(player, "practice", rules, deal, opens_at=now, allows_hints=True)

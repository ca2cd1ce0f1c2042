from datetime import datetime

from django.db import transaction

from games.deals import services as deals
from games.deals.models import Deal
from games.engine.rules import VARIANTS, Rules
from games.play.models import MILLISECOND, Game, LoggedMove
from games.play.pace import MAX_MOVES
from games.play.services import NEW_GAMES, new_game
from games.players.models import Player
from games.web.refusals import Conflict

PROGRESS = "seq", "score", "score_ms", "score_moves", "heights", "used_undo"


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
    return _begin(player, deal, now, cards_known=True)


def finish_as_practice(ended: Game, now: datetime) -> Game:
    """A new game with the same moves and clock so far, for one that was cut short."""
    if not ended.is_over(now) or not ended.deal or not ended.deal.is_open(now):
        raise Conflict("This deal is still being played for a ranking. Try again once that ends.")
    if ended.won or ended.seq >= MAX_MOVES or not ended.has_shown_cards(now):
        raise Conflict("This game has nothing left to finish.")
    NEW_GAMES.spend(ended.player_id, now)
    log = list(ended.log.order_by("seq"))
    elapsed_ms = max([ended.elapsed_ms(now), *(move.at_ms for move in log)])
    with transaction.atomic():
        game = _begin(ended.player, ended.deal, now - elapsed_ms * MILLISECOND, cards_known=True)
        for name in PROGRESS:
            setattr(game, name, getattr(ended, name))
        game.save(update_fields=PROGRESS)
        LoggedMove.objects.bulk_create(
            LoggedMove(game=game, seq=move.seq, move=move.move, at_ms=move.at_ms) for move in log
        )
    return game


def _begin(player: Player, deal: Deal, opens_at: datetime, cards_known: bool = False) -> Game:
    terms = {"opens_at": opens_at, "allows_hints": True, "cards_known": cards_known}
    return new_game(player, "practice", VARIANTS[deal.variant], deal, **terms)

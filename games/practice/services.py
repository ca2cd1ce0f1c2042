from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext

from games.cards.engine import shuffle
from games.cards.engine.notation import write_position
from games.cards.engine.numbered import deal_number
from games.cards.engine.rules import VARIANTS, Rules
from games.cards.solver.verdict import Difficulty
from games.deals import services as deals
from games.deals.models import Deal
from games.play.carrying import Log, carry_over, up_to
from games.play.models import MILLISECOND, Game
from games.play.replays.services import refuse_unmarked_help
from games.play.services import NEW_GAMES, log_of, new_game
from games.players.models import Player
from games.web.refusals import Conflict

SOLUTION_GAP_MS = 1000  # A solution has no times of its own.


def start(
    player: Player, rules: Rules, now: datetime, difficulty: str = "", plain: bool = False
) -> Game:
    NEW_GAMES.spend(player.id, now)
    with transaction.atomic():
        if plain:
            return _begin(player, deals.plain_shuffle(rules, now), now)
        deal = None
        if not difficulty and not player.games.filter(kind="practice", variant=rules.id).exists():
            deal = deals.take_for_practice(rules, Difficulty.EASY, now)  # It is their first.
        deal = deal or deals.take_for_practice(rules, difficulty, now)
        if deal:
            return _begin(player, deal, now)
        deal = _reused_deal(player, rules, difficulty, now)
        return _begin(player, deal, now, cards_known=player.games.filter(deal=deal).exists())


def _reused_deal(player: Player, rules: Rules, difficulty: str, now: datetime) -> Deal:
    """An open deal: the latest that this player has not had, or the one they had longest ago."""
    reusable = deals.reusable_deals(rules, difficulty, now)
    played = reusable.filter(game__player=player).annotate(last=Max("game__created_at"))
    new = reusable.exclude(game__player=player).order_by("-opens_at")
    if deal := new.first() or played.order_by("last").first():
        return deal
    raise deals.NoDealYet(rules)


def start_on(player: Player, deal: Deal, now: datetime) -> Game:
    """Practice on a deal from `open_deal`."""
    NEW_GAMES.spend(player.id, now)
    return _begin(player, deal, now, cards_known=True)


def start_on_seed(player: Player, rules: Rules, seed: str, now: datetime) -> Game:
    """Practice on a seed's plain shuffle. Of the player's own text, only a number is stored."""
    NEW_GAMES.spend(player.id, now)
    cards = write_position(shuffle.deal(rules, seed))
    number = str(deal_number(seed) or "") if rules.numbered else ""
    with transaction.atomic():
        deal = Deal.objects.create(variant=rules.id, cards=cards, seed=number, opens_at=now)
        return _begin(player, deal, now, cards_known=True)


def play_from_game(player: Player, source: Game, seq: int, now: datetime) -> Game:
    """Practice with the moves and the clock of anyone's finished game, as far as move `seq`."""
    if not source.is_over(now) or not source.deal or not source.deal.is_open(now):
        raise Conflict(
            gettext("This deal is still being played for a ranking. Try again once that ends.")
        )
    if not source.has_shown_cards(now):
        raise Conflict(gettext("This game ended before its cards were dealt."))
    return _play_from(player, source.deal, up_to(log_of(source), seq), now, source.hinted)


def play_from_solution(player: Player, deal: Deal, seq: int, now: datetime) -> Game:
    """The same for a deal from `solved_deal`. The solver's moves count as a hint."""
    refuse_unmarked_help(deal, player, now)
    log = [(move, number * SOLUTION_GAP_MS) for number, move in enumerate(deal.moves, 1)]
    return _play_from(player, deal, up_to(log, seq), now, hinted=seq > 0)


def _play_from(player: Player, deal: Deal, log: Log, now: datetime, hinted: bool) -> Game:
    elapsed_ms = log[-1][1] if log else 0
    NEW_GAMES.spend(player.id, now)
    with transaction.atomic():
        game = _begin(player, deal, now - elapsed_ms * MILLISECOND, cards_known=True)
        game.hinted = hinted
        carry_over(log, game)
    return game


def _begin(player: Player, deal: Deal, opens_at: datetime, cards_known: bool = False) -> Game:
    terms = {"opens_at": opens_at, "allows_hints": True, "cards_known": cards_known}
    return new_game(player, "practice", VARIANTS[deal.variant], deal, **terms)

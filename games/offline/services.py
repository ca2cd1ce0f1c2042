"""Choosing deals for a device to play by itself, and checking the games that come back."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.cards.engine.legality import IllegalMove
from games.cards.engine.moves import MalformedMove, parse_move
from games.cards.engine.rules import VARIANTS, Rules
from games.deals import services as deals
from games.deals.models import Deal
from games.offline.mode import MODE
from games.play.endings import end_games
from games.play.models import MILLISECOND, Game, LoggedMove
from games.play.playthrough import Playthrough
from games.play.services import NEW_GAMES, change_game, heights_of, lock_games, new_game
from games.players.models import Player
from games.web.limits.services import Limit
from games.web.refusals import Conflict, Refusal

FEW = 3
FRESH_DEALS = Limit(gettext_noop("Too many new deals for offline play."), 30, 3600)
LOGS = Limit(gettext_noop("Too many offline games sent."), 120, 600)
_CHANGED_BY_MOVES = ("seq", "used_undo", "score", "score_ms", "score_moves", "ended_at")


@dataclass(frozen=True)
class Played:
    """A game as its device tells it, or the next part of one. Times are from the game's start."""

    deal_id: str
    after: int  # How many of its moves come before these.
    moves: list[tuple[str, int]]
    elapsed_ms: int
    ended_ms: int | None  # When its player ended it, if they did.


def deals_ahead(
    player: Player, games: Iterable[Rules], held: Collection[str], now: datetime
) -> list[Deal]:
    """A proved deal for each of these games that has one to spare, other than those `held`."""
    found: list[Deal] = []
    for rules in games:
        if deal := _spare_deal(player, rules, [*held, *(each.id for each in found)], now):
            found.append(deal)
    return found


def _spare_deal(player: Player, rules: Rules, held: list[str], now: datetime) -> Deal | None:
    """All devices share the deals that are set aside, so one more is seldom needed."""
    shared = _set_aside(rules).exclude(id__in=held).order_by("opens_at")
    had = player.games.filter(deal__for_offline=True, variant=rules.id)
    return (
        shared.exclude(id__in=had.values("deal")).first()
        or _set_another_aside(player, rules, now)
        or shared.exclude(id__in=had.filter(ended_at=None).values("deal")).first()
    )


def _set_aside(rules: Rules) -> QuerySet[Deal]:
    return Deal.objects.filter(variant=rules.id, for_offline=True)


@transaction.atomic
def _set_another_aside(player: Player, rules: Rules, now: datetime) -> Deal | None:
    """Only a game's first few may come from the races' reserve, and even those leave it a few."""
    has_few = _set_aside(rules)[FEW - 1 :].exists()
    if deals.pooled(rules).count() <= (deals.race_reserve(rules, now) if has_few else FEW):
        return None
    FRESH_DEALS.spend(player.id, now)
    if deal := deals.take(rules, opens_at=now):
        deal.for_offline = True
        deal.save(update_fields=["for_offline"])
    return deal


def store_game(player: Player, id: str, played: Played, now: datetime) -> Game:
    """Checks the moves and stores those that are new. A refusal stores none of them."""
    LOGS.spend(player.id, now)
    with transaction.atomic():
        # The same game may arrive twice at once, before it has a row to lock.
        Player.objects.select_for_update(no_key=True).get(id=player.id)
        game = next(iter(lock_games([id])), None) or _begin(player, id, played, now)
        if (game.player_id, game.kind, game.deal_id) != (player.id, MODE.name, played.deal_id):
            raise Conflict(_("Another game has this id."))
        _add_moves(game, played, now)
        if game.ended_at:
            return game
        if played.ended_ms is not None and game.seq == played.after + len(played.moves):
            assert game.opens_at is not None
            last_ms = played.moves[-1][1] if played.moves else game.score_ms
            end_games([id], min(now, game.opens_at + max(played.ended_ms, last_ms) * MILLISECOND))
            game.refresh_from_db()
    return game


def _begin(player: Player, id: str, played: Played, now: datetime) -> Game:
    deal, began = deals.open_deal(played.deal_id, now), now - played.elapsed_ms * MILLISECOND
    NEW_GAMES.spend(player.id, now)
    terms = {"opens_at": began, "created_at": began, "allows_hints": True, "cards_known": True}
    return new_game(player, MODE.name, VARIANTS[deal.variant], deal, id=id, **terms)


def _add_moves(game: Game, played: Played, now: datetime) -> None:
    if played.after > game.seq:
        words = _("The site has only %(n)s moves of this game. Send those that follow.")
        raise Conflict(words % {"n": game.seq})
    playthrough, had_ended = Playthrough(game), game.ended_at is not None
    added = []
    for seq, (written, at_ms) in enumerate(played.moves, played.after + 1):
        try:
            move = parse_move(written)
            if seq <= game.seq and playthrough.history.move_at(seq) == move:
                continue
            if seq <= game.seq or had_ended:
                raise Conflict(_("This game has moved on in another window, or on another device."))
            if game.ended_at:
                raise IllegalMove("The game is over.")
            playthrough.play(move, max(at_ms, playthrough.last_ms))
        except (MalformedMove, IllegalMove) as error:
            raise Refusal(f"Move {seq}, {written}, cannot be played. {error}") from None
        added.append(LoggedMove(game=game, seq=seq, move=str(move), at_ms=playthrough.last_ms))
    if not added:
        return
    LoggedMove.objects.bulk_create(added)
    # The device's clock is not believed so far as to put a move in the future.
    assert game.opens_at is not None
    opens_at = min(game.opens_at, now - playthrough.last_ms * MILLISECOND)
    game.ended_at = game.ended_at and opens_at + playthrough.last_ms * MILLISECOND
    change_game(
        game,
        **{field: getattr(game, field) for field in _CHANGED_BY_MOVES},
        opens_at=opens_at,
        heights=heights_of(playthrough.history.position),
        held=False,  # It is on no board to be held back from.
        follow_up_due=game.ended_at is not None,
    )

"""Which games are examined, and when their evidence lists an account."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet

from games.deals.models import PROOF_VERSION
from games.fairplay.models import Examination, Origin, Previewer, Suspect, TradingPair
from games.fairplay.odds import LISTED_AT, Comparison, highest_odds
from games.play.models import Game
from games.players.models import Player
from games.races.models import Race, Seat


def _queue(games: QuerySet[Game]) -> None:
    """Nothing here may depend on how a game went: lucky ones alone would look like cheating."""
    races = Q(seat__race__ratable=True) | Q(seat__race__kind=Race.Kind.ROUND)
    ranked = games.filter(
        Q(attempt__ranked=True) | races,
        ended_at__isnull=False,
        seq__gt=0,
        cards_known=False,
        deal__proof_version=PROOF_VERSION,
        player__is_active=True,
        player__is_guest=False,
        player__is_bot=False,
    )
    ids = ranked.order_by("ended_at").values_list("id", flat=True)
    Examination.objects.bulk_create((Examination(game_id=id) for id in ids), ignore_conflicts=True)


def queue_examinations(games: list[Game]) -> None:
    """Of those that are an account's ranked dailies."""
    if ids := [game.id for game in games if game.kind == "daily" and not game.player.is_guest]:
        _queue(Game.objects.filter(id__in=ids))


def queue_race_examinations(race: Race, seats: list[Seat]) -> None:
    """Of a quick race, or a tournament's round."""
    if race.ratable or race.kind == Race.Kind.ROUND:
        _queue(Game.objects.filter(seat__race=race))


def queue_earlier_games(account: Player) -> None:
    """Those that it played as a guest, since they may now be on a board."""
    _queue(account.games.filter(examination=None))


def queue_merged_games(guest: Player, account: Player) -> None:
    queue_earlier_games(account)


def claim_examination() -> Examination | None:
    """The oldest waiting. It is claimed for good, so a game that stops a worker stops only one."""
    waiting = Examination.objects.filter(waiting=True)
    while first := waiting.select_related("game__player").order_by("id").first():
        if waiting.filter(id=first.id).update(waiting=False):
            return first
    return None


@transaction.atomic
def record(examination: Examination, found: Comparison, now: datetime) -> None:
    """Lists the account once its odds are high enough. A dismissed entry's games count no more."""
    game = examination.game
    # The lock orders this with other workers, and with the account's deletion.
    accounts = Player.objects.select_for_update(no_key=True)
    if not accounts.filter(id=game.player_id, is_active=True, is_bot=False).first():
        return
    Examination.objects.filter(id=examination.id).update(found=found._asdict())
    counted = Examination.objects.filter(
        game__player=game.player_id, game__variant=game.variant, found__isnull=False
    ).exclude(suspect__dismissed=True)
    odds = highest_odds(each.comparison.factor for each in counted.order_by("id"))
    if odds >= LISTED_AT:
        suspect, _ = Suspect.objects.update_or_create(
            player_id=game.player_id,
            variant=game.variant,
            dismissed=False,
            defaults={"odds": odds},
            create_defaults={"odds": odds, "listed_at": now},
        )
        counted.filter(suspect=None).update(suspect=suspect)


def _pairs_of(player: Player) -> QuerySet[TradingPair]:
    return TradingPair.objects.filter(Q(one=player) | Q(other=player))


def export_fair_play(player: Player) -> dict[str, object]:
    examined = Examination.objects.filter(game__player=player, found__isnull=False)
    listings = Suspect.objects.filter(player=player)
    pairs, previews = _pairs_of(player), Previewer.objects.filter(player=player)
    origins = Origin.objects.filter(attempt__player=player)
    return {
        "examined_games": list(examined.order_by("id").values("game", "found")),
        "listings": list(listings.values("variant", "odds", "listed_at", "dismissed")),
        "pairs": list(pairs.values("reason", "first_race_at", "last_race_at", "dismissed")),
        "previews": list(previews.values("days", "listed_at", "dismissed")),
        "origins": list(origins.values("attempt", "at")),  # A hash would tell them nothing.
    }


def erase_fair_play(player: Player) -> None:
    Examination.objects.filter(game__player=player).delete()
    Suspect.objects.filter(player=player).delete()
    Previewer.objects.filter(player=player).delete()
    Origin.objects.filter(attempt__player=player).delete()
    _pairs_of(player).delete()

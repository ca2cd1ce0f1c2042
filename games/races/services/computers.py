"""Races against the computer, whose runs the worker has stored ahead. They are never rated."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.cards.engine.rules import Rules
from games.deals.models import ComputerRun
from games.deals.rivals import take_unseen
from games.players.models import Player
from games.races.models import Race, Seat
from games.races.services.dealing import deal_to
from games.races.services.lifecycle import lock_race, open_race
from games.races.services.rooms import check_host
from games.races.services.seating import NEW_RACES, seat_computer, seat_player
from games.web.refusals import Conflict

LEVEL_NAMES = {
    1: gettext_lazy("beginner"),
    2: gettext_lazy("casual"),
    3: gettext_lazy("capable"),
    4: gettext_lazy("strong"),
    5: gettext_lazy("expert"),
}


def suggested_level(player: object, rules: Rules) -> int:
    """One up from their last race if they won it, and one down if they lost.

    That settles where they win half. Someone who has not yet won this game starts at the bottom.
    """
    if not isinstance(player, Player):
        return 1
    played = player.seats.filter(
        race__kind=Race.Kind.COMPUTER, race__variant=rules.id, rank__gt=0, game__seq__gt=0
    )
    for last in played.order_by("-id").values_list("race", flat=True)[:1]:
        for level, rank in Seat.objects.filter(race=last, player=None).values_list("level", "rank"):
            return min(max((level or 1) + (-1 if rank == 1 else 1), 1), max(LEVEL_NAMES))
    return 2 if player.games.filter(variant=rules.id, score=rules.cards).exists() else 1


def race_computer(player: Player, rules: Rules, level: int | None, now: datetime) -> Seat:
    """With no level, at the one that is suggested."""
    level = level or suggested_level(player, rules)
    NEW_RACES.spend(player.id, now)
    with open_race(rules, Race.Kind.COMPUTER, now, deal=None) as roster:
        seat = seat_player(roster, player)
        seat_computer(roster, level)
        deal_to(roster)
        return seat


def add_to_room(race_id: str, host: object, level: int | None, now: datetime) -> None:
    with lock_race(race_id, now) as roster:
        race = roster.race
        check_host(roster, host)
        if not roster.has_room or race.previous_id:
            raise Conflict(_("This room has no free seat."))
        seat_computer(roster, level or suggested_level(host, race.rules))
        if not ComputerRun.objects.filter(deal=race.deal_id).exists():
            race.deal = take_unseen(race.rules)

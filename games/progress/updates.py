"""Keeping the summaries, and the totals of them, equal to the games. Its keys are games' ids.

One transaction replaces a game's summary, takes the old one out of the totals and puts the new one
in. So a game counts once, however often it is queued.
"""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import Model, QuerySet

from games.play.models import Game
from games.players.models import Player
from games.progress.models import BadgeTotal, MonthTotal, Summary
from games.progress.summaries import left_among, summaries_of
from games.races.models import Race, Seat
from games.web.derived.services import DerivedTable, Write, update


def queue_games(games: list[Game]) -> None:
    totals.queue(game.id for game in games if game.seq)


def queue_racers(race: Race, seats: list[Seat]) -> None:
    """A game may end long before its race gives it a place."""
    totals.queue(seat.game_id for seat in seats if seat.game_id)


def queue_games_of(player: Player) -> None:
    totals.queue(player.games.filter(seq__gt=0).values_list("id", flat=True))


def queue_games_left_for(game: Game) -> None:
    """Its player's other games count as played, from now until they come back and end them."""
    running = Game.objects.filter(player=game.player_id, ended_at=None, seq__gt=0, summary=None)
    totals.queue(running.values_list("id", flat=True))


def queue_left_games(now: datetime) -> None:
    """A job. Nothing happens when a game has been untouched for a week, so it is looked for."""
    totals.queue(left_among(Game.objects.filter(summary=None, player__is_active=True), now))


def move_progress_to_account(guest: Player, account: Player) -> None:
    """Call it while the games are still the guest's."""
    queue_games_of(guest)


def progress_of(player: Player) -> list[QuerySet[Model]]:
    """Their rows, in the order in which to erase them."""
    tables: list[type[Model]] = [Summary, MonthTotal, BadgeTotal]
    return [table._default_manager.filter(player=player) for table in tables]


def _plan(game_ids: list[str]) -> list[Write]:
    old, new = list(Summary.objects.filter(game__in=game_ids)), summaries_of(game_ids)
    signed = [(s, sign) for some, sign in ((old, -1), (new, +1)) for s in some if s.counts]
    return [partial(_store, old, new, _months(signed), _badges(signed))]


def _months(signed: Sequence[tuple[Summary, int]]) -> list[MonthTotal]:
    """The totals that these summaries change, as they are to be."""
    if not (keys := {(each.player_id, each.variant, each.month) for each, _ in signed}):
        return []
    players, _, months = zip(*keys, strict=True)
    stored = MonthTotal.objects.filter(player__in=players, month__in=months)
    found = {(total.player_id, total.variant, total.month): total for total in stored}
    for each, sign in signed:
        blank = MonthTotal(player_id=each.player_id, variant=each.variant, month=each.month)
        found.setdefault((each.player_id, each.variant, each.month), blank).add(each, sign)
    return [found[key] for key in keys]


def _badges(signed: Sequence[tuple[Summary, int]]) -> list[BadgeTotal]:
    earned = [(s.player_id, badge, sign) for s, sign in signed for badge in s.badges.split()]
    stored = BadgeTotal.objects.filter(player__in={id for id, _, _ in earned}) if earned else []
    found = {(total.player_id, total.badge): total for total in stored}
    for id, badge, sign in earned:
        found.setdefault((id, badge), BadgeTotal(player_id=id, badge=badge, games=0)).games += sign
    return list(found.values())


def _store(
    old: list[Summary], new: list[Summary], months: list[MonthTotal], badges: list[BadgeTotal]
) -> None:
    """A total goes once no game is left in it."""
    _replace(Summary, old, new)
    _replace(MonthTotal, months, [total for total in months if total.played > 0])
    _replace(BadgeTotal, badges, [total for total in badges if total.games > 0])


def _replace(table: Any, old: Sequence[Model], new: Sequence[Model]) -> None:
    if stored := [row.pk for row in old if row.pk]:
        table.objects.filter(pk__in=stored).delete()
    table.objects.bulk_create(new)


totals = DerivedTable("progress", _plan)
update_progress = partial(update, totals)

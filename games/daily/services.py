"""Starting an attempt, and what a sign-up or the operator may change of one."""

from datetime import date, datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.daily.days import close_of, day_of, first_open_day
from games.daily.models import Attempt, Daily
from games.deals.services import NoDealYet
from games.engine.rules import Rules
from games.play.models import Game
from games.play.services import new_game, own_game
from games.players.models import Player
from games.web.refusals import NotFound


def attempts_of(player: Player | None) -> QuerySet[Attempt]:
    """A visitor's ranked attempts, with their games and days."""
    ranked = Attempt.objects.filter(ranked=True).select_related("game", "daily", "player")
    return ranked.filter(player=player) if player else ranked.none()


def attempts_on(player: Player | None, day: date) -> dict[str, Attempt]:
    """By variant."""
    attempts = attempts_of(player).filter(daily__in=Daily.objects.filter(date=day))
    return {attempt.daily.variant: attempt for attempt in attempts}


def unranked_attempts(player: Player | None, rules: Rules, day: date) -> list[Attempt]:
    """Those that the player made as a guest, beside their account's own."""
    if not player:
        return []
    attempts = player.attempts.filter(ranked=False, daily__variant=rules.id, daily__date=day)
    return list(attempts.select_related("game"))


def own_attempt(player: object, game_id: str) -> Attempt:
    game = own_game(player, game_id)
    if attempt := Attempt.objects.select_related("daily", "player").filter(game=game).first():
        attempt.game = game
        return attempt
    raise NotFound("That game is not a daily.")


def find_daily(rules: Rules, day: date) -> Daily | None:
    return Daily.objects.select_related("deal").filter(variant=rules.id, date=day).first()


def daily_on(rules: Rules, day: date) -> Daily:
    if daily := find_daily(rules, day):
        return daily
    raise NotFound(f"There was no daily {rules.name} on {day}.")


@transaction.atomic
def start(player: Player, rules: Rules, now: datetime) -> Attempt:
    """Starts the player's attempt at today's deal, or returns the one that they have started."""
    player = _locked(player)
    if attempt := attempts_on(player, day_of(now)).get(rules.id):
        return attempt
    try:
        daily = daily_on(rules, day_of(now))
    except NotFound:
        raise NoDealYet(rules) from None
    # With no `opens_at`, its clock starts when its socket first sends the cards.
    game = new_game(player, "daily", rules, daily.deal, closes_at=close_of(daily.date))
    return Attempt.objects.create(game=game, daily=daily, player=player, listed=not player.is_guest)


def _locked(player: Player) -> Player:
    """Makes a player's Starts, and their signing up or in, take turns."""
    if found := Player.objects.select_for_update(no_key=True).filter(id=player.id).first():
        return found
    raise NotFound("You have just signed in elsewhere. Reload the page.")


def list_open_attempts(player: Player) -> None:
    """A new account's attempts join the boards of the days that have not closed."""
    open_days = Daily.objects.filter(date__gte=first_open_day(timezone.now()))
    player.attempts.filter(ranked=True, daily__in=open_days).update(listed=True)


def played_by_both(guest: Player, account: Player) -> QuerySet[Attempt]:
    """The guest's attempts at dailies that the account has played too."""
    return guest.attempts.filter(daily__in=attempts_of(account).values("daily"))


def move_attempts_to_account(guest: Player, account: Player) -> None:
    played_by_both(guest, _locked(account)).update(ranked=False)
    guest.attempts.update(player=account)
    list_open_attempts(account)


@transaction.atomic
def restore(attempt: Attempt) -> None:
    """Puts a result that was held, or struck off, on the boards. It may be a closed day's."""
    Game.objects.filter(id=attempt.game_id).update(held=False)
    attempt.struck = False
    attempt.save(update_fields=["struck"])


@transaction.atomic
def strike_off(attempt: Attempt) -> None:
    attempt.struck = True
    attempt.save(update_fields=["struck"])

"""Starting an attempt or a retry, and what a sign-up or the operator may change of one."""

from datetime import UTC, date, datetime, tzinfo
from typing import cast

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.cards.engine.rules import Rules
from games.daily.days import DAY, day_of, first_open_day, own_day
from games.daily.models import Attempt, Daily
from games.deals.services import NoDealYet
from games.play.carrying import Log, carry_over
from games.play.endings import end_games
from games.play.models import MILLISECOND, Game
from games.play.services import NEW_GAMES, as_dealt, new_game, own_game
from games.players.models import Player
from games.web import rows
from games.web.hooks import Hook
from games.web.refusals import Conflict, NotFound

# The operator has restored or struck off a result of this player's. It runs in that transaction.
after_review = Hook[[Player]]()


def attempts_of(player: Player | None) -> QuerySet[Attempt]:
    """A visitor's ranked attempts, with their games and days."""
    ranked = Attempt.objects.filter(ranked=True).select_related("game", "daily", "player")
    return ranked.filter(player=player) if player else ranked.none()


def attempts_on(player: Player | None, day: date) -> dict[str, Attempt]:
    """By variant."""
    if not player:
        return {}
    dailies = "SELECT id FROM daily_daily WHERE date = %s"
    own = f"daily_id IN ({dailies}) AND player_id = %s AND ranked"
    if not (attempts := rows.select(Attempt, own, day, player.id)):
        return {}
    by_id = f"id {rows.ANY}"
    games = {g.id: g for g in rows.select(Game, by_id, [each.game_id for each in attempts])}
    days = {d.id: d for d in rows.select(Daily, by_id, [each.daily_id for each in attempts])}
    for attempt in attempts:
        if game := games.get(attempt.game_id):  # Unless its account has just been deleted.
            attempt.game, attempt.daily, attempt.player = game, days[attempt.daily_id], player
    return {each.daily.variant: each for each in attempts if each.game_id in games}


def unranked_attempts(player: Player | None, rules: Rules, day: date) -> list[Attempt]:
    """The player's retries, and what they played as a guest beside their account's attempt."""
    if not player:
        return []
    daily = "SELECT id FROM daily_daily WHERE date = %s AND variant = %s"
    own = f"player_id = %s AND NOT ranked AND daily_id = ({daily})"
    attempts = rows.select(Attempt, own, player.id, day, rules.id)
    ids = [attempt.game_id for attempt in attempts]
    games = {game.id: game for game in rows.select(Game, f"id {rows.ANY}", ids)} if ids else {}
    attempts = [each for each in attempts if each.game_id in games]
    for attempt in attempts:
        attempt.game = games[attempt.game_id]
    return attempts


def unfinished_attempts(player: Player | None, now: datetime, other_than: date) -> list[Attempt]:
    """Ranked attempts that can still be played, at any day but one."""
    recent = attempts_of(player).filter(daily__date__gte=day_of(now) - DAY)
    running = recent.filter(game__ended_at=None, game__closes_at__gt=now)
    return list(running.exclude(daily__date=other_than).order_by("daily__date"))


def own_attempt(player: object, game_id: str) -> Attempt:
    game = own_game(player, game_id)
    if not (attempt := rows.first(Attempt, "game_id = %s", game.id)):
        raise NotFound("That game is not a daily.")
    [attempt.daily] = rows.select(Daily, "id = %s", attempt.daily_id)
    attempt.game, attempt.player = game, cast("Player", player)
    return attempt


def find_daily(rules: Rules, day: date) -> Daily | None:
    return rows.first(Daily, "date = %s AND variant = %s", day, rules.id)


def daily_on(rules: Rules, day: date) -> Daily:
    if daily := find_daily(rules, day):
        return daily
    raise NotFound(f"There was no daily {rules.name} on {day}.")


def start(
    player: Player, rules: Rules, now: datetime, zone: tzinfo = UTC, day: date | None = None
) -> Attempt:
    """Starts the player's attempt, or returns the one that they have started.

    It is at the deal of their own date, or of an earlier `day` that is still open.
    """
    today = own_day(now, zone)
    if day and day > today:
        raise Conflict(f"{day} has not begun in your time zone.")
    if day and day < first_open_day(now):
        raise _closed(day)
    if not (daily := find_daily(rules, day or today)):
        raise NoDealYet(rules)
    with transaction.atomic():
        player = _locked(player)
        if attempt := attempts_on(player, daily.date).get(rules.id):
            return attempt
        return _new_attempt(player, daily, ranked=True)


def has_finished(player: Player | None, deal_id: str, now: datetime) -> bool:
    """Whether this is a daily's deal, at which the player's ranked attempt is over."""
    attempt = attempts_of(player).filter(daily__deal=deal_id).first()
    return attempt is not None and attempt.game.is_over(now)


def retry(player: Player, daily: Daily, now: datetime, kept: Log | None = None) -> Attempt:
    """Starts an unranked game of an open day, with no hints, or returns the one in progress.

    With moves `kept` from an earlier game it is always a new one, and ends any in progress.
    """
    if now >= daily.closes_at:
        raise _closed(daily.date)
    if not has_finished(player, daily.deal_id, now):
        raise Conflict("You can try this deal again once your ranked attempt at it is over.")
    NEW_GAMES.spend(player.id, now)
    with transaction.atomic():
        player = _locked(player)
        earlier = unranked_attempts(player, daily.rules, daily.date)
        running = [each for each in earlier if each.is_retry and not each.game.is_over(now)]
        if not kept:
            return running[0] if running else _new_attempt(player, daily, ranked=False)
        end_games([each.game_id for each in running], now)
        opens_at = now - kept[-1][1] * MILLISECOND
        attempt = _new_attempt(player, daily, ranked=False, opens_at=opens_at)
        carry_over(kept, attempt.game)
    return attempt


def _closed(day: date) -> Conflict:
    return Conflict(f"{day} has closed. It can be played from the archive, unranked.")


def _new_attempt(
    player: Player, daily: Daily, ranked: bool, opens_at: datetime | None = None
) -> Attempt:
    # With no `opens_at`, its clock starts when its socket first sends the cards.
    terms = as_dealt(daily.deal_id) | {"closes_at": daily.closes_at, "cards_known": not ranked}
    game = new_game(player, "daily", daily.rules, None, opens_at=opens_at, **terms)
    listed = ranked and not player.is_guest
    attempt = Attempt(game=game, daily=daily, player=player, ranked=ranked, listed=listed)
    attempt.save(force_insert=True)
    return attempt


def _locked(player: Player) -> Player:
    """Makes a player's Starts, and their signing up or in, take turns."""
    if found := rows.first(Player, f"id = %s {rows.LOCKED}", player.id):
        return found
    raise NotFound("You have just signed in elsewhere. Reload the page.")


def list_open_attempts(player: Player) -> None:
    """A new account's attempts join the boards of the days that have not closed."""
    open_days = Daily.objects.filter(date__gte=first_open_day(timezone.now()))
    player.attempts.filter(ranked=True, daily__in=open_days).update(listed=True)


def played_by_both(guest: Player, account: Player) -> QuerySet[Attempt]:
    """The guest's attempts at dailies that the account has played too."""
    return guest.attempts.filter(ranked=True, daily__in=attempts_of(account).values("daily"))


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
    after_review(attempt.player)


@transaction.atomic
def strike_off(attempt: Attempt) -> None:
    attempt.struck = True
    attempt.save(update_fields=["struck"])
    after_review(attempt.player)

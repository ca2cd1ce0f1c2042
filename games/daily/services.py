"""Starting an attempt or a retry, and what a sign-up or the operator may change of one."""

from contextlib import suppress
from datetime import UTC, date, datetime, tzinfo

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext

from games.cards.engine.rules import STEVE, STEWART, VARIANTS, Rules
from games.daily.days import day_of, first_archive_day, first_open_day
from games.daily.models import Attempt, Daily, WantedDaily
from games.deals.services import NoDealYet
from games.play.carrying import Log, carry_over
from games.play.endings import end_game, end_games
from games.play.models import MILLISECOND, Game
from games.play.services import NEW_GAMES, as_dealt, change_game, lock_games, new_game
from games.players.models import Player
from games.web.hooks import Hook
from games.web.refusals import Conflict, NotFound

HEADLINE = STEWART, STEVE  # Stewart is the shorter, so it comes first.

# The operator has restored or struck off a result of this player's. It runs in that transaction.
after_review = Hook[[Player]]()
# A ranked attempt has been stored for the player who made this request. Likewise.
after_start = Hook[[Attempt, HttpRequest]]()


def attempts_of(player: Player | None) -> QuerySet[Attempt]:
    """A visitor's ranked attempts, with their games and days."""
    attempts = player.attempts.filter(ranked=True) if player else Attempt.objects.none()
    return attempts.select_related("game", "daily")


def attempts_on(player: Player | None, day: date) -> dict[str, Attempt]:
    """By variant."""
    attempts = attempts_of(player).filter(daily__date=day) if player else []
    return {attempt.daily.variant: attempt for attempt in attempts}


def last_played(player: Player | None, day: date) -> Rules | None:
    """The game of their latest attempt at this day, a finished one if there is any."""
    attempts = attempts_of(player).filter(daily__date=day)
    latest = attempts.order_by(F("game__ended_at").desc(nulls_last=True))
    return next((VARIANTS[id] for id in latest.values_list("daily__variant", flat=True)[:1]), None)


def recent_attempts(player: Player | None, day: date, now: datetime) -> list[Attempt]:
    """Ranked or not, at this day and at the open ones."""
    if not player:
        return []
    days = Q(daily__date=day) | Q(daily__date__gte=first_open_day(now))
    return [*player.attempts.filter(days).select_related("game", "daily").order_by("daily__date")]


def own_attempt(player: object, game_id: str) -> Attempt:
    """Another player's is refused just as one that does not exist."""
    if isinstance(player, Player):
        with suppress(Attempt.DoesNotExist):
            return player.attempts.select_related("game", "daily").get(game=game_id)
    raise NotFound(gettext("You have no such daily game. If it is yours, sign in first."))


def shared_attempt(link: str, now: datetime) -> Attempt:
    found = Attempt.objects.filter(link=link, player__is_active=True)
    attempt = found.select_related("game", "daily", "player").first()
    if not (attempt and attempt.game.is_over(now)):
        raise NotFound(gettext("There is no result at this link."))
    return attempt


def chase(attempt: Attempt, sent: Attempt) -> None:
    """It changes the lane and what the result shows, and nothing about the ranking."""
    Attempt.objects.filter(game=attempt.game_id, daily=sent.daily_id).update(chases=sent)


def next_daily(player: Player, finished: Attempt, today: date, now: datetime) -> Rules | None:
    """Today's deal of that game, or else of a headline one, if it is still to play."""
    done = {id for id, each in attempts_on(player, today).items() if each.game.is_over(now)}
    return next((each for each in (finished.daily.rules, *HEADLINE) if each.id not in done), None)


def find_daily(rules: Rules, day: date) -> Daily | None:
    return next(iter(Daily.objects.filter(date=day, variant=rules.id)), None)


def ask_for_daily(rules: Rules, day: date, now: datetime) -> Daily | None:
    """None if the worker has yet to pick it, which it is then asked to do next."""
    if day < first_archive_day(now):
        return daily_on(rules, day)
    if not (daily := find_daily(rules, day)):
        WantedDaily.objects.get_or_create(variant=rules.id, date=day)
    return daily


def daily_on(rules: Rules, day: date) -> Daily:
    if daily := find_daily(rules, day):
        return daily
    message = gettext("There was no daily %(game)s on %(date)s.")
    raise NotFound(message % {"game": gettext(rules.name), "date": day})


def start(
    player: Player,
    rules: Rules,
    now: datetime,
    zone: tzinfo = UTC,
    day: date | None = None,
    request: HttpRequest | None = None,
) -> Attempt:
    """Starts the player's attempt, or returns the one that they have started.

    It is at the deal of their own date, or of an earlier `day` that is still open.
    """
    today = day_of(now, zone)
    if (day := day or today) > today:
        raise Conflict(gettext("%(date)s has not begun in your time zone.") % {"date": day})
    if day < first_open_day(now):
        raise _closed(day)
    if not (daily := ask_for_daily(rules, day, now)):
        raise NoDealYet(rules)
    if now >= daily.closes_at:
        raise _closed(day)
    with transaction.atomic():
        _lock(player)
        if attempt := next(iter(player.attempts.filter(daily=daily, ranked=True)), None):
            return attempt
        attempt = _new_attempt(player, daily, ranked=True)
        if request:
            after_start(attempt, request)
        return attempt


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
        raise Conflict(
            gettext("You can try this deal again once your ranked attempt at it is over.")
        )
    NEW_GAMES.spend(player.id, now)
    with transaction.atomic():
        _lock(player)
        running = player.attempts.filter(daily=daily, game__cards_known=True, game__ended_at=None)
        if not kept:
            return running[0] if running else _new_attempt(player, daily, ranked=False)
        end_games([each.game_id for each in running], now)
        opens_at = now - kept[-1][1] * MILLISECOND
        attempt = _new_attempt(player, daily, ranked=False, opens_at=opens_at)
        carry_over(kept, attempt.game)
    return attempt


def _closed(day: date) -> Conflict:
    message = gettext("%(date)s has closed. It can be played from the archive, unranked.")
    return Conflict(message % {"date": day})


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


def _lock(player: Player) -> None:
    """Makes a player's Starts, and their signing up or in, take turns."""
    stored = Player.objects.select_for_update(no_key=True).filter(id=player.id)
    try:
        [player.is_guest] = stored.values_list("is_guest", flat=True)
    except ValueError:
        raise NotFound(gettext("You have just signed in elsewhere. Reload the page.")) from None


def list_open_attempts(player: Player) -> None:
    """A new account's attempts join the boards of the days that have not closed."""
    if not player.is_guest:  # A second device may bring one guest's games to another.
        open_days = Daily.objects.filter(closes_at__gt=timezone.now())
        player.attempts.filter(ranked=True, daily__in=open_days).update(listed=True)


def played_by_both(guest: Player, account: Player) -> QuerySet[Attempt]:
    """The guest's attempts at dailies of which both have seen the cards."""
    seen = attempts_of(account).exclude(game__opens_at=None).values("daily")
    return guest.attempts.filter(ranked=True, daily__in=seen).exclude(game__opens_at=None)


def move_attempts_to_account(guest: Player, account: Player) -> None:
    """Where both have one, the account's stands, unless only the guest's has shown its cards."""
    _lock(account)
    theirs = {each.daily_id: each for each in guest.attempts.filter(ranked=True)}
    for own in account.attempts.filter(ranked=True, daily__in=theirs):
        other = theirs[own.daily_id]
        games = {game.id: game for game in lock_games([own.game_id, other.game_id])}
        is_displaced = games[other.game_id].opens_at and not games[own.game_id].opens_at
        spare = games[(own if is_displaced else other).game_id]
        Attempt.objects.filter(game=spare).update(ranked=False, listed=False)
        if not spare.opens_at:  # It would be a second game at cards that they know.
            change_game(spare, cards_known=True)
            end_game(spare, timezone.now())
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

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.cards.engine.rules import VARIANTS, Rules
from games.daily import reminders, services
from games.daily.archive import month_of
from games.daily.days import archive_days, close_of, countdown, day_named
from games.daily.difficulty import difficulty_of
from games.daily.models import Attempt, Daily
from games.daily.sharing import against_par, share_text, story_of
from games.daily.streaks import streak_of
from games.daily.zones import today_for, zone_of
from games.lessons.offer import lesson_offer
from games.play.carrying import chosen_move, up_to
from games.play.favourites import favourites_of
from games.play.pages import table_context
from games.play.services import log_of
from games.players.credentials import player_of
from games.players.models import Player
from games.players.services import player_for
from games.web.families import grouped, paired
from games.web.links import link_to
from games.web.refusals import Conflict, game_named


def _progress(
    request: HttpRequest, daily: Daily | None, attempt: Attempt | None, now: datetime
) -> dict[str, object]:
    """How hard the deal is, the visitor's streak, the next deal, and any result of theirs."""
    zone = zone_of(request)
    streak = streak_of(player_of(request), now, zone)
    context = countdown(now, zone) | {"zone": zone, "today": streak.today, "streak": streak}
    if not daily:
        return context
    difficulty, is_open = difficulty_of(daily), now < daily.closes_at
    context |= {"attempt": attempt, "difficulty": difficulty, "is_open": is_open}
    if attempt and attempt.game.is_over(now):
        url = link_to(request, reverse("daily:today", args=[daily.variant]))
        story, par_ms = story_of(attempt), difficulty.par_ms
        context |= {
            "is_over": True,
            "story": story,
            "against_par": against_par(attempt.game, par_ms),
            "share_text": share_text(attempt, story, par_ms, streak.current if is_open else 0, url),
        }
    return context


def _others(player: Player | None, rules: Rules, attempts: dict[str, Attempt]) -> object:
    """The other games, each with the player's attempt at it."""
    others = [each for each in VARIANTS.values() if each != rules]
    return paired(grouped(favourites_of(player), others), lambda each: attempts.get(each.id))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def today(request: HttpRequest, variant: str) -> HttpResponse:
    rules, now = game_named(variant), timezone.now()
    if request.method == "POST":
        return redirect(services.start(player_for(request), rules, now, zone_of(request)).game)
    player, day = player_of(request), today_for(request, now)
    attempts = services.attempts_on(player, day)
    attempt = attempts.get(rules.id)
    daily = attempt.daily if attempt else services.find_daily(rules, day)
    context = _progress(request, daily, attempt, now) | {
        "rules": rules,
        "others": _others(player, rules, attempts),
        "unranked": services.unranked_attempts(player, rules, day),
        "unfinished": services.unfinished_attempts(player, now, other_than=day),
    }
    return render(request, "daily/today.html", context)


@require_safe
def table(request: HttpRequest, id: str) -> HttpResponse:
    attempt = services.own_attempt(request.user, id)
    is_new = attempt.game.opens_when_seen and not attempt.is_retry
    if is_new and (offer := lesson_offer(request, attempt.game.rules)):
        return offer
    return render(request, "daily/game.html", table_context(attempt.game) | {"attempt": attempt})


@require_safe
@never_cache
def outcome(request: HttpRequest, id: str) -> HttpResponse:
    attempt, now = services.own_attempt(request.user, id), timezone.now()
    if not attempt.game.is_over(now):
        raise Conflict("This game is not over.")
    template = "daily/retry_outcome.html" if attempt.is_retry else "daily/outcome.html"
    return render(request, template, _progress(request, attempt.daily, attempt, now))


@require_POST
def retry(request: HttpRequest, id: str) -> HttpResponse:
    attempt, now = services.own_attempt(request.user, id), timezone.now()
    if now >= attempt.daily.closes_at:  # The page was left open. The day's own offers practice.
        return redirect(attempt.daily)
    kept = up_to(log_of(attempt.game), chosen_move(request.POST.get("seq", "0")))
    return redirect(services.retry(attempt.player, attempt.daily, now, kept).game)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def other_day(request: HttpRequest, variant: str, date: str) -> HttpResponse:
    rules, now, player = game_named(variant), timezone.now(), player_of(request)
    day = day_named(date, now)
    if request.method == "POST":
        return redirect(services.start(player_for(request), rules, now, zone_of(request), day).game)
    if day == today_for(request, now):
        return redirect("daily:today", rules.id)
    will_have_deal = day >= archive_days(now)[-1]
    daily = services.find_daily(rules, day) if will_have_deal else services.daily_on(rules, day)
    attempts = services.attempts_on(player, day)
    context = _progress(request, daily, attempts.get(rules.id), now) | {
        "others": _others(player, rules, attempts) if now < close_of(day) else [],
        "rules": rules,
        "day": day,
        "daily": daily,
        "unranked": services.unranked_attempts(player, rules, day),
        "deal": daily.deal if daily and daily.deal.is_open(now) else None,
    }
    return render(request, "daily/day.html", context)


@require_safe
def archive(request: HttpRequest, variant: str, date: str = "") -> HttpResponse:
    rules, now, player = game_named(variant), timezone.now(), player_of(request)
    streak = streak_of(player, now, zone_of(request))
    day = day_named(date, now) if date else streak.today
    month = month_of(day, rules, player, archive_days(now)[-1], streak.today)
    groups = grouped(favourites_of(player))
    context = {
        "rules": rules,
        "links": paired(groups, lambda each: reverse("daily:archive", args=[each.id, month.first])),
        "today": streak.today,
        "month": month,
        "streak": streak,
    }
    return render(request, "daily/archive.html", context)


@require_safe
def reminder(request: HttpRequest, variant: str) -> HttpResponse:
    rules, at = game_named(variant), reminders.time_named(request.GET.get("at", ""))
    path = f"{reverse('daily:calendar', args=[rules.id])}?at={at:%H:%M}"
    link = link_to(request, path)
    webcal = f"webcal:{link.partition(':')[2]}"
    context = {"rules": rules, "at": at, "path": path, "link": link, "webcal": webcal}
    return render(request, "daily/reminder.html", context)


@require_safe
def calendar(request: HttpRequest, variant: str) -> HttpResponse:
    rules, at = game_named(variant), reminders.time_named(request.GET.get("at", ""))
    url = link_to(request, reverse("daily:today", args=[rules.id]))
    return HttpResponse(
        reminders.feed(rules, at, url, timezone.now()),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="daily-{rules.id}.ics"'},
    )

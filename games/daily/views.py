from datetime import date, datetime
from typing import Any
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.cards.engine.rules import Rules
from games.daily import reminders, services
from games.daily.archive import month_of
from games.daily.days import countdown, day_named
from games.daily.models import Attempt, Daily
from games.daily.sharing import against_par, share_of
from games.daily.streaks import streak_of
from games.deals.rivals import par_of
from games.play.carrying import chosen_move, up_to
from games.play.favourites import favourites_of
from games.play.pages import table_context
from games.play.services import log_of
from games.players.credentials import player_of
from games.players.services import player_for
from games.web.families import grouped, paired
from games.web.languages import language_named
from games.web.links import link_to
from games.web.refusals import Conflict, game_named
from games.web.repeats import once
from games.web.zones import COOKIE, zone_named


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def day(request: HttpRequest, variant: str, date: str = "") -> HttpResponse:
    """With no date it is the visitor's own, however long ago the page was opened."""
    rules, now, today = game_named(variant), timezone.now(), timezone.localdate()
    day = day_named(date, now) if date else today
    if request.method == "POST":
        player, zone = player_for(request), timezone.get_current_timezone()
        return redirect(services.start(player, rules, now, zone, day, request).game)
    if date and day == today:
        return redirect("daily:today", rules.id)
    context = _day_context(request, rules, day, now)
    response = render(request, "daily/day.html", context | {"is_today": day == today})
    if not (day == today or context["daily"]):
        response["Refresh"] = "2"
    return response


def _day_context(request: HttpRequest, rules: Rules, day: date, now: datetime) -> dict[str, Any]:
    player, daily = player_of(request), services.ask_for_daily(rules, day, now)
    recent = services.recent_attempts(player, day, now)
    own = {each.daily.variant: each for each in recent if each.ranked and each.daily.date == day}
    running = [each for each in recent if each.ranked and not each.game.is_over(now)]
    return result_context(request, rules, daily, own.get(rules.id), now) | {
        "day": day,
        "deal": daily.deal if daily and daily.deal.is_open(now) else None,
        "links": paired(
            grouped(favourites_of(player)), lambda each: reverse("daily:day", args=[each.id, day])
        ),
        "unranked": [each for each in recent if each.daily == daily and not each.ranked],
        "unfinished": [each for each in running if each.daily.date != day],
    }


def result_context(
    request: HttpRequest, rules: Rules, daily: Daily | None, attempt: Attempt | None, now: datetime
) -> dict[str, Any]:
    """The deal's par, the visitor's streak, the next deal, and any result of theirs."""
    streak = streak_of(player_of(request), now, rules)
    par_ms = par.ms if daily and (par := par_of(daily.deal_id)) else None
    is_open = bool(daily and now < daily.closes_at)
    context = countdown(now) | {"rules": rules, "daily": daily, "attempt": attempt}
    context |= {"today": streak.today, "streak": streak, "par_ms": par_ms, "is_open": is_open}
    if attempt and attempt.game.is_over(now):
        context |= {
            "is_over": True,
            "against_par": against_par(attempt.game, par_ms),
            "share_text": share_of(request, attempt, par_ms, streak.current).text,
            "next_rules": lambda: services.next_daily(attempt.player, attempt, streak.today, now),
        }
    return context


@require_safe
def table(request: HttpRequest, id: str) -> HttpResponse:
    attempt = services.own_attempt(request.user, id)
    context = table_context(attempt.game) | {"attempt": attempt, "menu_template": "daily/menu.html"}
    return render(request, "daily/game.html", context)


@require_safe
@never_cache
def outcome(request: HttpRequest, id: str) -> HttpResponse:
    attempt, now = services.own_attempt(request.user, id), timezone.now()
    if not attempt.game.is_over(now):
        raise Conflict(gettext("This game is not over."))
    context = result_context(request, attempt.game.rules, attempt.daily, attempt, now)
    return render(request, f"daily/{'retry_' * attempt.is_retry}outcome.html", context)


@once
@require_POST
def retry(request: HttpRequest, id: str) -> HttpResponse:
    attempt, now = services.own_attempt(request.user, id), timezone.now()
    if now >= attempt.daily.closes_at:  # The page was left open. The day's own offers practice.
        return redirect(attempt.daily)
    kept = up_to(log_of(attempt.game), chosen_move(request.POST.get("seq", "0")))
    return redirect(services.retry(attempt.player, attempt.daily, now, kept).game)


@require_safe
def archive(request: HttpRequest, variant: str, date: str = "") -> HttpResponse:
    rules, now, player = game_named(variant), timezone.now(), player_of(request)
    streak, groups = streak_of(player, now), grouped(favourites_of(player))
    month = month_of(day_named(date, now) if date else streak.today, rules, player, now)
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
    zone = str(timezone.get_current_timezone())
    path = f"{reverse('daily:calendar', args=[rules.id])}?at={at:%H:%M}&zone={quote(zone)}"
    if (language := translation.get_language()) != "en":  # A calendar has no language of its own.
        path += f"&language={language}"
    link = link_to(request, path)
    webcal = f"webcal:{link.partition(':')[2]}"
    context = {"rules": rules, "at": at, "zone": zone, "path": path, "link": link, "webcal": webcal}
    return render(request, "daily/reminder.html", context)


@require_safe
def calendar(request: HttpRequest, variant: str) -> HttpResponse:
    rules, at = game_named(variant), reminders.time_named(request.GET.get("at", ""))
    url = link_to(request, reverse("daily:today", args=[rules.id]))
    # A calendar that subscribes sends no cookie.
    own = timezone.get_current_timezone() if COOKIE in request.COOKIES else None
    zone = zone_named(request.GET["zone"]) if "zone" in request.GET else own
    with translation.override(language_named(request.GET.get("language", ""))):
        feed = reminders.feed(rules, at, zone, url, timezone.now())
    return HttpResponse(
        feed,
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="daily-{rules.id}.ics"'},
    )

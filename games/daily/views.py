from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.daily import services
from games.daily.archive import month_of
from games.daily.days import DAY, close_of, countdown, day_named, day_of
from games.daily.models import Attempt
from games.daily.sharing import share_text
from games.daily.streaks import streak_of
from games.engine.rules import VARIANTS
from games.lessons.offer import lesson_offer
from games.play.pages import table_context
from games.players.credentials import player_of
from games.players.services import player_for
from games.web.links import link_to
from games.web.refusals import Conflict, game_named


def _progress(request: HttpRequest, attempt: Attempt | None, now: datetime) -> dict[str, object]:
    """The visitor's streak, the next deal, and their result if they have one."""
    streak = streak_of(player_of(request), now)
    context = countdown(now) | {"attempt": attempt, "streak": streak, "today": day_of(now)}
    if attempt and attempt.game.is_over(now):
        url = link_to(request, reverse("daily:today", args=[attempt.daily.variant]))
        is_open = now < close_of(attempt.daily.date)
        text = share_text(attempt, streak.current if is_open else 0, url)
        context |= {"is_over": True, "is_open": is_open, "share_text": text}
    return context


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def today(request: HttpRequest, variant: str) -> HttpResponse:
    rules, now = game_named(variant), timezone.now()
    if request.method == "POST":
        return redirect(services.start(player_for(request), rules, now).game)
    player = player_of(request)
    attempts = services.attempts_on(player, day_of(now))
    yesterdays = services.attempts_on(player, day_of(now) - DAY).values()
    context = _progress(request, attempts.get(rules.id), now) | {
        "rules": rules,
        "others": [(each, attempts.get(each.id)) for each in VARIANTS.values() if each != rules],
        "unranked": services.unranked_attempts(player, rules, day_of(now)),
        "overnight": [late.game for late in yesterdays if not late.game.is_over(now)],
    }
    return render(request, "daily/today.html", context)


@require_safe
def table(request: HttpRequest, id: str) -> HttpResponse:
    attempt = services.own_attempt(request.user, id)
    if attempt.game.opens_when_seen and (offer := lesson_offer(request, attempt.game.rules)):
        return offer
    return render(request, "daily/game.html", table_context(attempt.game) | {"attempt": attempt})


@require_safe
@never_cache
def outcome(request: HttpRequest, id: str) -> HttpResponse:
    attempt, now = services.own_attempt(request.user, id), timezone.now()
    if not attempt.game.is_over(now):
        raise Conflict("This game is not over.")
    return render(request, "daily/outcome.html", _progress(request, attempt, now))


@require_safe
def past_day(request: HttpRequest, variant: str, date: str) -> HttpResponse:
    rules, now = game_named(variant), timezone.now()
    if (day := day_named(date, now)) == day_of(now):
        return redirect("daily:today", rules.id)
    deal = services.daily_on(rules, day).deal
    attempt = services.attempts_on(player_of(request), day).get(rules.id)
    context = _progress(request, attempt, now) | {
        "rules": rules,
        "day": day,
        "unranked": services.unranked_attempts(player_of(request), rules, day),
        "closes_at": close_of(day),
        "deal": deal if deal.is_open(now) else None,
    }
    return render(request, "daily/day.html", context)


@require_safe
def archive(request: HttpRequest, variant: str, date: str = "today") -> HttpResponse:
    rules, now, player = game_named(variant), timezone.now(), player_of(request)
    context = {
        "rules": rules,
        "games": VARIANTS.values(),
        "today": day_of(now),
        "month": month_of(day_named(date, now), rules, player, day_of(now)),
        "streak": streak_of(player, now),
    }
    return render(request, "daily/archive.html", context)

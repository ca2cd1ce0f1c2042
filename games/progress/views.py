from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.daily.days import day_named
from games.play.favourites import favourites_of
from games.play.modes import modes
from games.players.credentials import player_of
from games.progress import history, plots, services
from games.progress.badges import BADGES
from games.progress.history import Filter
from games.web.families import grouped, paired
from games.web.refusals import game_named

RECENT_GAMES = 10
TO_CARRY_ON = 3  # Shown above the history. Its filter finds the rest.
UNFINISHED = Filter(result="unfinished")


def _whose(request: HttpRequest, id: str) -> dict[str, Any]:
    """The context that all these pages share."""
    visitor = player_of(request)
    player = services.visible_player(id, visitor)
    return {"player": player, "visitor": visitor, "is_own": visitor == player}


@require_safe
@never_cache
def me(request: HttpRequest) -> HttpResponse:
    if player := player_of(request):
        return redirect("progress:profile", player.id)
    return render(request, "progress/nobody.html")


@require_safe
@never_cache
def profile(request: HttpRequest, id: str) -> HttpResponse:
    context, now = _whose(request, id), timezone.now()
    player, visitor, is_own = context["player"], context["visitor"], context["is_own"]
    found, today = services.profile_of(player, is_own, now), timezone.localdate(now)
    day = day_named(request.GET["month"], now) if "month" in request.GET else today
    rated = [tally.rules for tally in found.tallies if tally.rating]
    ratings = {rules: services.ratings_of(player, rules) for rules in rated}
    context |= {
        "profile": found,
        "today": today,
        "month": services.month_of(player, is_own, day, today),
        "graphs": [(r, plots.rating_plot(values)) for r, values in ratings.items() if values],
        "recent": history.placed(
            history.page_of(player, is_own, now, Filter(), most=RECENT_GAMES), player
        ),
        "unfinished": history.page_of(player, is_own, now, UNFINISHED, most=1),
        "records": services.records_between(visitor, player) if visitor and not is_own else {},
        "compared": services.COMPARED,
        "all_badges": BADGES,
    }
    return render(request, "progress/profile.html", context)


@require_safe
@never_cache
def games(request: HttpRequest, id: str) -> HttpResponse:
    context, now = _whose(request, id), timezone.now()
    player, is_own, before = context["player"], context["is_own"], request.GET.get("before", "")
    filter = Filter.named(*(request.GET.get(name, "") for name in ("variant", "mode", "result")))
    context |= {
        "page": history.placed(history.page_of(player, is_own, now, filter, before), player),
        "is_first": not before,
        "filter": filter,
        "groups": grouped(favourites_of(player) if is_own else []),
        "modes": modes().values(),
        "results": {
            id: text for id, text in history.RESULTS.items() if is_own or id != "unfinished"
        },
    }
    if not (filter or before):
        context["unfinished"] = history.page_of(player, is_own, now, UNFINISHED, most=TO_CARRY_ON)
    return render(request, "progress/history.html", context)


@require_safe
@never_cache
def badges(request: HttpRequest, id: str) -> HttpResponse:
    context = _whose(request, id)
    counts = services.badge_counts(id)
    context |= {
        "badges": [(each, counts.get(each.id, 0)) for each in BADGES],
        "earned": len(counts),
    }
    return render(request, "progress/badges.html", context)


@require_safe
@never_cache
def one_game(request: HttpRequest, id: str, variant: str) -> HttpResponse:
    context, rules = _whose(request, id), game_named(variant)
    player = context["player"]
    months, tallies = plots.months_of(player, rules), services.tallies_of(player)
    context |= {
        "rules": rules,
        "tallies": tallies,
        "links": paired(
            grouped(among=[tally.rules for tally in tallies]),
            lambda each: reverse("progress:game", args=[id, each.id]),
        ),
        "tally": next((tally for tally in tallies if tally.rules == rules), None),
        "months": months[::-1],
        "plots": plots.month_plots(months),
        "bests": services.bests_of(player.id, rules),
    }
    return render(request, "progress/game.html", context)

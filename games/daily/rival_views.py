"""One run against another: a shared result's link, and two replays once the day has closed."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.daily import services
from games.daily.models import Attempt, Daily
from games.daily.preview import drawable, preview
from games.daily.runs import curve_of, time_lost
from games.daily.sharing import result_in_words
from games.daily.views import result_context
from games.play.models import Game
from games.play.replays.services import replay_of, watchable_game
from games.play.services import log_of
from games.players.credentials import player_of
from games.players.services import player_for
from games.web.languages import language_named
from games.web.refusals import Conflict, NotFound
from games.web.templatetags.formats import clock


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def shared(request: HttpRequest, link: str) -> HttpResponse:
    now, today = timezone.now(), timezone.localdate()
    sent = services.shared_attempt(link, now)
    daily, rules = sent.daily, sent.daily.rules
    if request.method == "POST":
        if now >= daily.closes_at or daily.date > today:  # The page says what can be played.
            return redirect(request.path)
        zone = timezone.get_current_timezone()
        attempt = services.start(player_for(request), rules, now, zone, daily.date, request)
        services.chase(attempt, sent)
        return redirect(attempt.game)
    own = services.attempts_of(player_of(request)).filter(daily=daily).first()
    context = result_context(request, rules, daily, own, now)
    runs = [sent, own] if own and own != sent and own.game.is_over(now) else [sent]
    boast = result_in_words(sent.player.public_name, sent.game)
    context |= {"sent": sent, "boast": boast, "plot": _plot(runs)}
    context["preview_query"] = f"?language={translation.get_language()}"
    return render(request, "daily/shared.html", context)


def _plot(runs: list[Attempt]) -> dict[str, object]:
    cards = runs[0].game.rules.cards
    curves = [curve_of(run.daily.deal_id, log_of(run.game)) for run in runs]
    return {
        "label": gettext("The score over time"),
        "x": {"max": max(1000, *(curve[-1][0] for curve in curves)), "clock": True},
        "y": {"max": cards, "ticks": [(0, "0"), (cards, str(cards))]},
        "curves": [
            {"points": curve, "steps": True, "class": side}
            for curve, side in zip(curves, ("theirs", "yours"), strict=False)
        ],
    }


@require_safe
@cache_control(public=True, max_age=600)
def shared_preview(request: HttpRequest, link: str) -> HttpResponse:
    """The font lacks most languages' letters, so for all but English the picture has no words."""
    sent = services.shared_attempt(link, timezone.now())
    game, date = sent.game, sent.daily.date
    with translation.override("en"):
        if language_named(request.GET.get("language", "")) == "en":
            result = result_in_words(drawable(sent.player.public_name) or "A friend", game)
            lines = f"Daily {game.rules.name}, {date.day} {date:%B %Y}", result, "Beat it."
        else:
            name = "" if sent.player.is_hidden else drawable(sent.player.bare_name)
            figure = clock(game.score_ms) if game.won else f"{game.score}/{game.rules.cards}"
            lines = str(date), name, figure
    png = preview(*lines, curve_of(sent.daily.deal_id, log_of(game)), game.rules.cards)
    return HttpResponse(png, content_type="image/png")


@require_safe
def compare(request: HttpRequest, id: str, other_id: str) -> HttpResponse:
    now, visitor = timezone.now(), player_of(request)
    (one, deal), (other, _) = (watchable_game(each, visitor, now) for each in (id, other_id))
    if other.deal != deal or not (daily := Daily.objects.filter(deal=deal).first()):
        raise NotFound(gettext("These two games are not of one daily."))
    if not deal.is_open(now):
        raise Conflict(gettext("Two games can be compared once their day has closed."))
    replays = [replay_of(game, deal).model_dump() for game in (one, other)]
    sides = [_side(one), _side(other)]
    context = {
        "daily": daily,
        "rules": daily.rules,
        "sides": sides,
        "end_ms": max(1, *(side["ms"] for side in sides)),
        "setup": {"rules": asdict(one.rules), "replays": replays},
    }
    return render(request, "daily/compare.html", context)


def _side(game: Game) -> dict[str, Any]:
    spans = time_lost(log := log_of(game))
    return {
        "game": game,
        "ms": log[-1][1] if log else 0,
        "spans": spans,
        "paused_ms": sum(span.ms for span in spans if span.kind == "pause"),
        "undone_ms": sum(span.ms for span in spans if span.kind == "dead-end"),
    }

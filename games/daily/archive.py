"""A month of one game's dailies."""

from datetime import date, datetime

from django.urls import reverse
from django.utils import timezone

from games.cards.engine.rules import Rules
from games.daily.days import days_from, first_archive_day
from games.daily.models import Daily
from games.daily.services import attempts_of
from games.play.models import Game
from games.players.models import Player
from games.web.calendars import Day, Month, month_around
from games.web.templatetags.formats import clock


def month_of(day: date, rules: Rules, player: Player | None, now: datetime) -> Month:
    (first, last), today = month_around(day), timezone.localdate(now)
    dailies = Daily.objects.filter(variant=rules.id, date__lte=today)
    offered = {*dailies.values_list("date", flat=True), *days_from(first_archive_day(now), today)}
    attempts = attempts_of(player).filter(daily__in=dailies.filter(date__range=(first, last)))
    games = {attempt.daily.date: attempt.game for attempt in attempts}
    return Month(
        first,
        {day: _day(rules, day, games.get(day)) for day in offered if first <= day <= last},
        earlier=max((day for day in offered if day < first), default=None),
        later=min((day for day in offered if day > last), default=None),
    )


def _day(rules: Rules, day: date, game: Game | None) -> Day:
    url = reverse("daily:day", args=[rules.id, day])
    if game and game.won:
        return Day(url, "won", clock(game.score_ms), ", won in")
    return Day(url, "played", f"{game.score}/{rules.cards}", ", played") if game else Day(url)

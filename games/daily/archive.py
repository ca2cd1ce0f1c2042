"""A month of one game's dailies."""

from datetime import date, datetime

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from games.cards.engine.rules import Rules
from games.daily.days import DAY, days_from, first_archive_day, start_of
from games.daily.models import Daily
from games.daily.services import attempts_of
from games.play.models import Game
from games.players.models import Player
from games.web.calendars import Day, Month, month_around
from games.web.templatetags.formats import clock
from games.web.templatetags.scores import out_of


def month_of(day: date, rules: Rules, player: Player | None, now: datetime) -> Month:
    (first, last), today = month_around(day), timezone.localdate(now)
    dailies = Daily.objects.filter(variant=rules.id, date__lte=today)
    offered = {*dailies.values_list("date", flat=True), *days_from(first_archive_day(now), today)}
    attempts = attempts_of(player).filter(daily__in=dailies.filter(date__range=(first, last)))
    games = {attempt.daily.date: attempt.game for attempt in attempts}
    won_later = _days_won_unranked(player, rules, first, last) if player else set()
    return Month(
        first,
        {
            day: _day(rules, day, games.get(day), day in won_later)
            for day in offered
            if first <= day <= last
        },
        earlier=max((day for day in offered if day < first), default=None),
        later=min((day for day in offered if day > last), default=None),
    )


def _days_won_unranked(player: Player, rules: Rules, first: date, last: date) -> set[date]:
    wins = player.games.filter(
        variant=rules.id, score=rules.cards, created_at__gte=start_of(first - DAY)
    )
    in_month = wins.filter(deal__daily__date__range=(first, last))
    return set(in_month.values_list("deal__daily__date", flat=True))


def _day(rules: Rules, day: date, game: Game | None, is_won_later: bool) -> Day:
    url = reverse("daily:day", args=[rules.id, day])
    if game and game.won:
        return Day(
            url, "won", time := clock(game.score_ms), gettext("won in %(time)s") % {"time": time}
        )
    if is_won_later:
        return Day(url, "won-later", "✓", gettext("won unranked"))
    if game:
        return Day(url, "played", f"{game.score}/{rules.cards}", out_of(game.score, rules))
    return Day(url)

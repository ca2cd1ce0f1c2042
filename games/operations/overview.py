"""The admin's first page: what needs attention, and how much the site is used."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate
from django.http import HttpRequest
from django.urls import reverse

from games.accounts.models import FailedMail
from games.daily.models import Attempt
from games.fairplay.models import Previewer, Suspect, TradingPair
from games.friends.models import Report
from games.pages.models import Feedback
from games.play.models import Game
from games.players.models import Player
from games.races.models import Race, Seat

SHOWN = 5  # Of each queue.
DAYS = 30


class Queue(NamedTuple):
    title: str
    url: str
    total: int
    shown: list[tuple[str, str | None]]  # Words, and the id of a game.


def queues(request: HttpRequest) -> Iterator[Queue]:
    """Those that this member of staff may see."""
    unhandled, undismissed = "?handled__exact=0", "?dismissed__exact=0"
    dailies = Attempt.objects.filter(game__held=True, game__cards_known=False, struck=False)
    races = Seat.objects.filter(game__held=True)
    suspects = Suspect.objects.filter(dismissed=False)
    previewers = Previewer.objects.filter(dismissed=False)
    # The title, the rows, the filter that shows them in the admin, and the field that names one.
    sources: list[tuple[str, QuerySet[Any], str, str]] = [
        ("Held daily results", dailies, "", "player__name"),
        ("Held race wins", races, "", "player__name"),
        ("Suspected accounts", suspects, undismissed, "player__name"),
        ("Accounts that may preview", previewers, undismissed, "player__name"),
        ("Pairs trading wins", TradingPair.objects.filter(dismissed=False), undismissed, "reason"),
        ("Reported names", Report.objects.filter(handled=False), unhandled, "name"),
        ("Feedback", Feedback.objects.filter(handled=False), unhandled, "message"),
        ("Failed mail", FailedMail.objects.all(), "", "cause"),
    ]
    for title, rows, query, words in sources:
        if admin.site.get_model_admin(rows.model).has_view_permission(request):
            meta = rows.model._meta
            url = reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist") + query
            fields = [words, "game"] if hasattr(rows.model, "game") else [words]
            shown = rows.order_by("-pk").values(*fields)[:SHOWN]
            yield Queue(title, url, rows.count(), [(row[words], row.get("game")) for row in shown])


def use_by_day(now: datetime) -> list[tuple[date, list[int]]]:
    """Players who moved, games played, races finished and new players, the latest day first."""
    days = [now.date() - timedelta(days=ago) for ago in range(DAYS)]

    def count(rows: QuerySet[Any], when: str, counted: str = "pk") -> dict[date, int]:
        recent = rows.filter(**{f"{when}__gte": datetime.combine(days[-1], time(), UTC)})
        by_day = recent.values_list(TruncDate(when, tzinfo=UTC))
        return dict(by_day.annotate(Count(counted, distinct=True)))

    played = Game.objects.filter(seq__gt=0)
    columns = [
        count(played, "created_at", "player"),
        count(played, "created_at"),
        count(Race.objects.filter(aborted=""), "finished_at"),
        count(Player.objects.all(), "created_at"),
    ]
    return [(day, [column.get(day, 0) for column in columns]) for day in days]

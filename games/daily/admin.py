"""The operator's review of results."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.daily import services
from games.daily.models import Attempt
from games.web.templatetags.formats import stopwatch


class Review(admin.SimpleListFilter):
    title = parameter_name = "review"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("struck", "Struck off"), ("all", "All results")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        return iter([default | {"display": "Held, to review"}, *others])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Attempt]) -> QuerySet[Attempt]:
        if self.value() == "all":
            return queryset
        if self.value() == "struck":
            return queryset.filter(struck=True)
        return queryset.filter(game__held=True, struck=False)


@admin.register(Attempt)
class AttemptAdmin(admin.ModelAdmin[Attempt]):
    actions = ["restore", "strike_off"]
    list_display = [
        "__str__",
        "game_id",
        "game__score",
        "time",
        "game__score_moves",
        "game__held",
        "struck",
    ]
    list_display_links = None
    list_filter = [Review]
    list_select_related = ["game", "daily", "player"]
    ordering = ["-daily__date"]
    exclude = ["link", "chases"]
    readonly_fields = ["game", "daily", "player", "ranked", "listed", "struck"]
    search_fields = ["player__name"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return (
            super()
            .get_queryset(request)
            .filter(game__ended_at__isnull=False, game__cards_known=False)
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Attempt | None = None) -> bool:
        return False  # It would give the player a second attempt.

    def time(self, attempt: Attempt) -> str:
        return stopwatch(attempt.game.score_ms)

    @admin.action(description="Restore to the boards", permissions=["change"])
    def restore(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        for attempt in attempts:
            services.restore(attempt)
            self.log_change(request, attempt, "Restored.")
        self.message_user(request, f"Restored: {len(attempts)}.")

    @admin.action(description="Strike off the boards", permissions=["change"])
    def strike_off(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        for attempt in attempts:
            services.strike_off(attempt)
            self.log_change(request, attempt, "Struck off.")
        self.message_user(request, f"Struck off: {len(attempts)}.")

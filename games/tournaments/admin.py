from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.tournaments.models import Schedule, Tournament
from games.tournaments.services.hosting import end_locked
from games.tournaments.services.lifecycle import lock_tournament
from games.tournaments.services.schedules import drop_unjoined, replan
from games.web.families import FAMILIES, as_choices
from games.web.refusals import NotFound


class ScheduleForm(forms.ModelForm[Schedule]):
    variants = forms.MultipleChoiceField(
        label="Games",
        choices=as_choices(FAMILIES),
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="They take turns. With none ticked, four in five are Steve or Stewart.",
    )


@admin.register(Schedule)
class ScheduleAdmin(admin.ModelAdmin[Schedule]):
    form = ScheduleForm
    list_display = ["name", "is_active", "weekday", "hour", "minute", "rounds", "minutes"]
    ordering = ["id"]

    def save_model(self, request: HttpRequest, obj: Schedule, form: Any, change: bool) -> None:
        obj.save()
        replan(obj, timezone.now())

    def delete_model(self, request: HttpRequest, obj: Schedule) -> None:
        drop_unjoined(obj, timezone.now())
        obj.delete()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Schedule]) -> None:
        for schedule in queryset:
            self.delete_model(request, schedule)


@admin.register(Tournament)
class TournamentAdmin(admin.ModelAdmin[Tournament]):
    readonly_fields = ["host", "league", "schedule", "variant", "format", "rounds", "starts_at"]
    fields = ["name", "listed", *readonly_fields]
    list_display = ["__str__", "status", "variant", "round", "listed", "host", "created_at"]
    list_filter = ["listed", "schedule"]
    list_select_related = ["host"]
    search_fields = ["name", "=id", "=code", "=host__name"]
    ordering = ["-created_at"]
    actions = ["end"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return False  # It would take its players' results and trophies.

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        with lock_tournament(obj.id, timezone.now()) as tournament:
            tournament.name, tournament.listed = obj.name, obj.listed

    @admin.action(description="End now", permissions=["change"])
    def end(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        for each in tournaments:
            with suppress(NotFound), lock_tournament(each.id, now := timezone.now()) as tournament:
                end_locked(tournament, now)
                self.log_change(request, each, "Ended.")

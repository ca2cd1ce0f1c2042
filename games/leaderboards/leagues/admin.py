from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.leaderboards.leagues.models import League


@admin.register(League)
class LeagueAdmin(admin.ModelAdmin[League]):
    fields = ["name"]
    list_display = ["name", "variant", "id"]
    search_fields = ["name", "=id", "=invitation", "=memberships__player__name"]
    ordering = ["name"]
    view_on_site = False  # Its page is for members.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: League, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)  # Its link may have been replaced meanwhile.

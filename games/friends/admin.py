from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.friends.models import Report
from games.players.admin import set_hidden
from games.players.models import Player


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin[Report]):
    list_display = ["name", "called_now", "player", "sent_at", "handled"]
    list_filter = ["handled"]
    list_select_related = ["player", "other"]
    fields = ["name", "called_now", "player", "sent_at", "handled"]
    readonly_fields = ["name", "called_now", "player", "sent_at"]
    search_fields = ["name"]
    ordering = ["handled", "-sent_at"]
    actions = ["hide", "dismiss"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description="Called now")
    def called_now(self, report: Report) -> str:
        page = reverse("admin:players_player_change", args=[report.other_id])
        return format_html('<a href="{}">{}</a>', page, report.other.marked_name)

    @admin.action(description="Hide the reported players", permissions=["change"])
    def hide(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        ids = list(reports.values_list("other", flat=True))
        set_hidden(Player.objects.filter(id__in=ids), True)
        Report.objects.filter(other__in=ids).update(handled=True)

    @admin.action(description="Mark as handled", permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reports.update(handled=True)

from django.contrib import admin
from django.http import HttpRequest

from games.pages.models import Feedback


@admin.register(Feedback)
class FeedbackAdmin(admin.ModelAdmin[Feedback]):
    list_display = ["__str__", "sent_at", "player", "game_id", "handled"]
    list_editable = ["handled"]
    list_filter = ["handled"]
    list_select_related = ["player"]
    ordering = ["-sent_at"]
    readonly_fields = ["message", "email", "player", "game", "seq", "sent_at"]
    search_fields = ["message"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

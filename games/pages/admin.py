from django.contrib import admin
from django.http import HttpRequest

from games.pages.models import Feedback
from games.play.admin import link_to_game


@admin.register(Feedback)
class FeedbackAdmin(admin.ModelAdmin[Feedback]):
    list_display = ["__str__", "sent_at", "player", "its_game", "handled"]
    list_editable = ["handled"]
    list_filter = ["handled"]
    list_select_related = ["player"]
    ordering = ["-sent_at"]
    readonly_fields = ["message", "email", "player", "game", "seq", "sent_at"]
    search_fields = ["message"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description="Game")
    def its_game(self, feedback: Feedback) -> str | None:
        return link_to_game(feedback.game_id) if feedback.game_id else None

"""The operator's review of race wins that were held as too fast."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.races.models import Seat
from games.races.services.restoring import restore_win
from games.web.templatetags.formats import stopwatch


@admin.register(Seat)
class HeldWins(admin.ModelAdmin[Seat]):
    actions = ["restore"]
    fields = readonly_fields = ("race", "player", "game")
    list_display = ["player", "race__variant", "game_id", "time", "game__score_moves"]
    list_display_links = None
    list_select_related = ["game", "race", "player"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).filter(game__held=True)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Seat | None = None) -> bool:
        return False  # It would leave a hole in the other racers' result.

    def time(self, seat: Seat) -> str:
        return stopwatch(seat.game.score_ms) if seat.game else ""

    @admin.action(description="Restore these held wins", permissions=["change"])
    def restore(self, request: HttpRequest, seats: QuerySet[Seat]) -> None:
        for seat in seats:
            restore_win(seat, timezone.now())
            self.log_change(request, seat, "Restored.")
        self.message_user(request, f"Restored: {len(seats)}.")

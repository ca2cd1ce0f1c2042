"""A game as the operator sees it from a report. It shows no card, since they may play too."""

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from games.play.models import Game
from games.play.services import log_of


def link_to_game(id: str) -> str:
    return format_html('<a href="{}">{}</a>', reverse("admin:play_game_change", args=[id]), id)


@admin.register(Game)
class GameAdmin(admin.ModelAdmin[Game]):
    fields = [
        *("id", "player", "variant", "kind", "status", "replay", "created_at", "score"),
        *("hinted", "cards_known", "held", "moves"),
    ]
    list_display = ["id", "player", "variant", "kind", "score", "created_at"]
    list_select_related = ["player"]
    search_fields = ["id__exact", "=player__name"]
    ordering = ["-created_at"]
    show_full_result_count = False
    view_on_site = False  # The table is for its player.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def status(self, game: Game) -> str:
        return game.status(timezone.now())

    def replay(self, game: Game) -> str:
        now = timezone.now()
        if game.is_over(now) and game.has_shown_cards(now) and game.deal and game.deal.is_open(now):
            return format_html('<a href="{}">Watch</a>', reverse("replays:game", args=[game.id]))
        return "It opens once the game is over and its deal is open."

    def moves(self, game: Game) -> str:
        return ", ".join(f"{seq}. {move}" for seq, (move, _) in enumerate(log_of(game), 1))

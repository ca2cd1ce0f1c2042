from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from games.players.credentials import recheck_sockets
from games.players.models import Player
from games.players.services import after_admin_edit


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    fields = [
        *("name", "chosen_name", "email", "is_hidden", "is_active"),
        *("is_guest", "is_bot", "created_at"),
    ]
    readonly_fields = ["is_guest", "is_bot", "created_at"]
    list_display = ["name", "chosen_name", "is_guest", "is_hidden", "is_active", "created_at"]
    list_filter = ["is_guest", "is_bot", "is_hidden", "is_active"]
    search_fields = ["name", "chosen_name", "email", "=id"]
    ordering = ["-created_at"]
    actions = ["hide", "show"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False  # It would take their seats out of other players' races.

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)
        if "email" in form.changed_data:
            Player.objects.filter(id=obj.id).update(email_confirmed=False)
        after_admin_edit(obj)
        recheck_sockets(obj.id)

    @admin.action(description="Hide from the public boards", permissions=["change"])
    def hide(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        set_hidden(players, True)

    @admin.action(description="Show on the public boards", permissions=["change"])
    def show(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        set_hidden(players, False)


def set_hidden(players: QuerySet[Player], hidden: bool) -> None:
    for player in players:
        player.is_hidden = hidden
        with transaction.atomic():
            player.save(update_fields=["is_hidden"])
            after_admin_edit(player)

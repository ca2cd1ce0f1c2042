from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.tokens import default_token_generator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from games.accounts.models import FailedMail
from games.players.admin import PlayerAdmin
from games.players.models import Player
from games.web.links import link_to

admin.site.unregister(Player)  # Its own app is below this one, and knows nothing of resets.


@admin.register(Player)
class AccountAdmin(PlayerAdmin):
    actions = [*PlayerAdmin.actions, "give_reset_link"]

    def has_reset_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser  # Other staff could take a superuser's account.

    @admin.action(description="Make a link to reset the password", permissions=["reset"])
    def give_reset_link(
        self, request: HttpRequest, players: QuerySet[Player]
    ) -> HttpResponse | None:
        player, *others = players[:2] or [None]
        if not player or others or player.is_guest or not player.is_active:
            refusal = "Choose one active account. A guest has no password."
            self.message_user(request, refusal, messages.ERROR)
            return None
        code = urlsafe_base64_encode(player.id.encode()), default_token_generator.make_token(player)
        self.log_change(request, player, "Made a link to reset the password.")
        context = self.admin_site.each_context(request) | {
            "title": f"A reset link for {player.name}",
            "link": link_to(request, reverse("accounts:choose", args=code)),
            "days": settings.PASSWORD_RESET_TIMEOUT // (24 * 3600),
        }
        return render(request, "accounts/reset_link.html", context)


@admin.register(FailedMail)
class FailedMailAdmin(admin.ModelAdmin[FailedMail]):
    """Delete those that have been dealt with."""

    list_display = readonly_fields = ("subject", "cause", "failed_at")
    ordering = ["-failed_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

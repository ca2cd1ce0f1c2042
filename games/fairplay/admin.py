"""The operator's lists. An entry is read, and dismissed; it does nothing by itself."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst

from games.cards.engine.rules import VARIANTS
from games.fairplay.models import Previewer, Suspect, TradingPair
from games.fairplay.odds import LISTED_AT
from games.fairplay.pairs import duels_of
from games.players.models import Player


def _link(player: Player) -> str:
    page = reverse("admin:players_player_change", args=[player.id])
    return format_html('<a href="{}">{}</a>', page, player.marked_name)


class ListingAdmin(admin.ModelAdmin[Any]):
    actions = ["dismiss"]
    list_filter = ["dismissed"]
    ordering = ["dismissed", "-id"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Its evidence would count again, and list it again.
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields

    def evidence(self, obj: Any) -> dict[str, Any]:
        """What the entry's template shows."""
        raise NotImplementedError

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= self.evidence(context["original"]) | {"title": capfirst(self.opts.verbose_name)}
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """An entry's page has one button."""
        self.model.objects.filter(id=obj.id).update(dismissed=True)

    def construct_change_message(self, *args: Any, **kwargs: Any) -> Any:
        return "Dismissed."

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        self.message_user(request, "Dismissed.")
        return HttpResponseRedirect(reverse(f"admin:fairplay_{self.opts.model_name}_changelist"))

    @admin.display(description="Entry")
    def entry(self, obj: Any) -> str:
        return "See the evidence"

    @admin.display(description="Status", ordering="dismissed")
    def status(self, obj: Any) -> str:
        return "Dismissed" if obj.dismissed else "To review"

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, entries: QuerySet[Any]) -> None:
        still_open = list(entries.filter(dismissed=False))
        for entry in still_open:
            self.save_model(request, entry, None, True)
            self.log_change(request, entry, "Dismissed.")
        self.message_user(request, f"Dismissed: {len(still_open)}.")


@admin.register(Suspect)
class Suspects(ListingAdmin):
    change_form_template = "fairplay/suspect.html"
    fields = ["account", "game", "strength", "listed_at", "status"]
    list_display = ["entry", "account", "game", "strength", "listed_at", "status"]
    list_select_related = ["player"]
    search_fields = ["player__name"]

    def account(self, suspect: Suspect) -> str:
        return _link(suspect.player)

    def game(self, suspect: Suspect) -> str:
        return VARIANTS[suspect.variant].name

    @admin.display(description="Odds", ordering="odds")
    def strength(self, suspect: Suspect) -> str:
        return f"{suspect.odds:,.0f} to 1"

    def evidence(self, obj: Suspect) -> dict[str, Any]:
        examinations = obj.examinations.select_related("game").order_by("id")
        return {"examinations": examinations, "listed_at": f"{LISTED_AT:,}"}


@admin.register(TradingPair)
class TradingPairs(ListingAdmin):
    change_form_template = "fairplay/pair.html"
    fields = ["accounts", "reason", "last_race_at", "status"]
    list_display = ["entry", "accounts", "reason", "last_race_at", "status"]
    list_select_related = ["one", "other"]
    search_fields = ["one__name", "other__name"]

    def accounts(self, pair: TradingPair) -> str:
        return format_html("{} and {}", _link(pair.one), _link(pair.other))

    def evidence(self, obj: TradingPair) -> dict[str, Any]:
        names = {player.id: player.marked_name for player in (obj.one, obj.other)}
        return {"races": [(duel, names[duel.winner]) for duel in duels_of(obj)]}


@admin.register(Previewer)
class Previewers(ListingAdmin):
    change_form_template = "fairplay/previewer.html"
    fields = ["account", "listed_at", "status"]
    list_display = ["entry", "account", "listed_at", "status"]
    list_select_related = ["player"]
    search_fields = ["player__name"]

    def account(self, previewer: Previewer) -> str:
        return _link(previewer.player)

    def evidence(self, obj: Previewer) -> dict[str, Any]:
        return {"days": sorted(obj.days.items())}

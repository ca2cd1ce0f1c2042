from django import template
from django.middleware.csrf import get_token
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import json_script
from django.utils.translation import gettext as _

from games.players.models import Player
from games.players.table_settings.choices import BACKS, FELTS
from games.players.table_settings.services import settings_of

register = template.Library()


@register.simple_tag(takes_context=True)
def account_settings(context: RequestContext) -> str:
    """An account's choices, and how to change them, for play/settings.js. It costs one query."""
    player = context.request.user
    if not isinstance(player, Player) or player.is_guest:
        return ""
    account = {
        "id": player.id,
        "choices": settings_of(player),
        "url": reverse("api-1:change_settings"),
        "csrf_token": get_token(context.request),
    }
    return json_script(account, "account-settings")


@register.inclusion_tag("table_settings/swatches.html")
def swatches() -> dict[str, object]:
    felts = _("Green"), _("Blue"), _("Plum"), _("Slate")
    backs = _("Star"), _("Waves"), _("Leaves"), _("Night")
    return {
        "groups": [
            (_("Felt"), "felt", zip(FELTS, felts, strict=True)),
            (_("Card backs"), "back", zip(BACKS, backs, strict=True)),
        ]
    }

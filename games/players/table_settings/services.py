from contextlib import suppress

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import ValidationError

from games.players.models import Player
from games.players.table_settings.choices import Choices, DeviceChoices
from games.players.table_settings.models import Setting
from games.web.limits.services import Limit
from games.web.refusals import Forbidden

CHANGES = Limit(gettext_noop("Too many changes to your settings."), 300, 600)


def settings_of(player: Player) -> dict[str, object]:
    """Only what the player has chosen."""
    return dict(player.settings.values_list("name", "value"))


def change(player: Player, choices: Choices) -> None:
    """Stores these choices, and leaves the player's others as they are."""
    if player.is_guest:
        raise Forbidden(_("A guest's settings stay on their device. Sign up to keep them here."))
    CHANGES.spend(player.id)
    chosen = choices.model_dump(exclude_none=True)
    Setting.objects.bulk_create(
        [Setting(player=player, name=name, value=value) for name, value in chosen.items()],
        update_conflicts=True,
        unique_fields=["player", "name"],
        update_fields=["value"],
    )


def keep_device_settings(account: Player, request: HttpRequest) -> None:
    """The sign-up form carries what the browser had stored. Damage there stops no sign-up."""
    with suppress(ValidationError):
        change(account, DeviceChoices.model_validate_json(request.POST.get("settings", "")))

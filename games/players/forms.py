from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from games.players.devices import known_device
from games.players.models import Player
from games.players.names import key_of, tidy
from games.players.services import check_guest_name, player_for, rename
from games.web.hooks import Hook
from games.web.limits.services import Limit, address_of

SIGN_INS_PER_ADDRESS = Limit(gettext_noop("Too many sign-ins from your network."), 1500, 600)
# Counted by name and address together, so that a stranger's guesses lock nobody else out.
SIGN_INS_PER_NAME = Limit(gettext_noop("Too many sign-ins with that name."), 10, 600)
SIGN_INS_PER_NAME_ANYWHERE = Limit(gettext_noop("Too many sign-ins with that name."), 100, 3600)
# In place of those three, for a browser that the account has used.
SIGN_INS_PER_DEVICE = Limit(
    gettext_noop("Too many sign-ins with that name on this device."), 10, 600
)
SIGN_INS_ON_KNOWN_DEVICES = Limit(
    gettext_noop("Too many sign-ins on that account’s devices."), 100, 3600
)

# Given the new account and its request, for what the form holds that belongs to other apps.
after_sign_up_form = Hook[[Player, HttpRequest]]()


class SignUpForm(forms.ModelForm[Player]):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        max_length=200,
        help_text=_("At least 8 characters."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
    )

    field_order = ["name", "password", "email"]

    class Meta:
        model = Player
        fields = ["name", "email"]
        help_texts = {
            "name": _("Shown on the leaderboards."),
            "email": _("Optional. Used only to reset your password."),
        }
        widgets = {"name": forms.TextInput({"autocomplete": "username", "autofocus": True})}


class GuestNameForm(forms.Form):
    """Reads the field of `players/name_field.html`. A blank one leaves the name as it is."""

    guest_name = forms.CharField(required=False)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request

    def clean_guest_name(self) -> str:
        name, player = tidy(self.cleaned_data["guest_name"]), self.request.user
        if isinstance(player, Player) and (not player.is_guest or name == player.bare_name):
            return ""
        if name:
            check_guest_name(name)
        return name

    def save(self) -> Player:
        """The visitor under that name, made a guest if they are nobody yet."""
        player = player_for(self.request)
        if name := self.cleaned_data["guest_name"]:
            rename(player, name)
        return player


class SignInForm(AuthenticationForm):
    error_messages = {
        "invalid_login": _("That name and password do not match."),
        "inactive": _("This account is closed."),
    }

    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        address, name = address_of(self.request), key_of(self.cleaned_data.get("username", ""))
        if device := known_device(self.request, name):
            SIGN_INS_PER_DEVICE.spend(f"{device} {name}")
            SIGN_INS_ON_KNOWN_DEVICES.spend(name)
        else:
            SIGN_INS_PER_ADDRESS.spend(address)
            SIGN_INS_PER_NAME.spend(f"{address} {name}")
            SIGN_INS_PER_NAME_ANYWHERE.spend(name)
        return super().clean()

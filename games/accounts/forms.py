from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import PasswordChangeForm, PasswordResetForm, SetPasswordForm
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import get_language, override
from django.utils.translation import gettext_lazy as _

from games.accounts import emails
from games.accounts.services import check_password
from games.players.forms import SignUpForm
from games.players.models import Player


def _current_password(**options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=_("Your password"), strip=False, widget=widget, **options)


class DetailsForm(forms.ModelForm[Player]):
    """The address is not put on the instance, since it may have to be confirmed first."""

    email = forms.EmailField(label=_("E-mail"), required=False, max_length=254)
    password = _current_password(required=False, help_text=_("Needed only to change the address."))

    class Meta:
        model = Player
        fields = ["name"]
        help_texts = SignUpForm.Meta.help_texts

    def __init__(self, player: Player, data: QueryDict | None = None) -> None:
        super().__init__(data, instance=player, initial={"email": player.email})
        self.fields["email"].help_text = (
            SignUpForm.Meta.help_texts["email"]
            if settings.SENDS_MAIL
            else _("Optional. This site sends no e-mail at present.")
        )

    @property
    def changes_email(self) -> bool:
        is_given = "email" in self.data and "email" in self.cleaned_data
        return is_given and self.cleaned_data["email"].casefold() != self.instance.email.casefold()

    def clean_password(self) -> None:
        if not self.changes_email:
            return
        if not self.cleaned_data["password"]:
            raise forms.ValidationError(_("Enter your password to change your e-mail address."))
        check_password(self.instance, self.cleaned_data["password"])


class ResetForm(PasswordResetForm):
    def get_users(self, email: str) -> Iterator[Player]:
        return (player for player in super().get_users(email) if player.email_confirmed)

    def send_mail(self, *parts: Any, **options: Any) -> None:
        """Only the operator hears of a failure, or it would show that the address is known."""
        subject, body, context, _, to = parts
        with override(context["user"].language or get_language()):
            subject, body = (render_to_string(each, context) for each in (subject, body))
        emails.send(subject.strip(), body, to)


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]  # Generic only in the stubs.
    def save(self, commit: bool = True) -> Player:
        """Only the password: hashing is slow, and the rest of the row may have changed since."""
        player: Player = super().save(commit=False)
        player.save(update_fields=["password"])
        return player


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    revoke_tokens = forms.BooleanField(label=_("Revoke my API tokens too"), required=False)

    def __init__(self, user: Player, **options: Any) -> None:
        super().__init__(user, **options)
        if not user.tokens.exists():
            del self.fields["revoke_tokens"]

    def clean_old_password(self) -> str:
        check_password(self.user, self.cleaned_data["old_password"])
        return ""


class OwnerForm(forms.Form):
    """Asks for the password, which someone at a borrowed browser lacks. A guest has none."""

    password = _current_password()

    def __init__(self, player: Player, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.player = player
        if player.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        check_password(self.player, self.cleaned_data["password"])


class TokenForm(OwnerForm):
    label = forms.CharField(label=_("What it is for"), max_length=60)

    field_order = ["label", "password"]

    def __init__(self, player: Player, data: QueryDict | None = None) -> None:
        super().__init__(player, data, auto_id="token_%s")  # Its page has another password field.

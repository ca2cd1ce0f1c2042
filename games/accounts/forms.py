from django import forms
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import QueryDict

from games.players.forms import SignUpForm
from games.players.models import Player


class DetailsForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["name", "email"]
        help_texts = SignUpForm.Meta.help_texts


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]  # Generic only in the stubs.
    def save(self, commit: bool = True) -> Player:
        """Only the password: hashing is slow, and the rest of the row may have changed since."""
        player: Player = super().save(commit=False)
        player.save(update_fields=["password"])
        return player


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    pass


class TokenForm(forms.Form):
    label = forms.CharField(label="What it is for", max_length=60)


class DeleteForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, player: Player, data: QueryDict | None) -> None:
        super().__init__(data)
        self.player = player
        if player.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")

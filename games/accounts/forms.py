from django import forms
from django.http import QueryDict

from games.players.forms import SignUpForm
from games.players.models import Player


class DetailsForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["name", "email"]
        help_texts = SignUpForm.Meta.help_texts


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

from django import forms
from django.utils.translation import gettext_lazy

from games.pages.models import Feedback


class Prose(forms.CharField):
    def to_python(self, value: object) -> str:
        """A browser counts a line break as one character towards the limit, and sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class FeedbackForm(forms.ModelForm[Feedback]):
    class Meta:
        model = Feedback
        fields = ["message", "email"]
        field_classes = {"message": Prose}
        labels = {
            "message": gettext_lazy("Your message"),
            "email": gettext_lazy("Your e-mail address"),
        }
        help_texts = {"email": gettext_lazy("Optional: only if you would like an answer.")}
        widgets = {"message": forms.Textarea({"rows": 6})}

from django import forms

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
        labels = {"message": "Your message", "email": "Your e-mail address"}
        help_texts = {"email": "Optional: only if you would like an answer."}
        widgets = {"message": forms.Textarea({"rows": 6})}

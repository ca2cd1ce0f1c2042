from django import forms
from django.http import QueryDict

from games.pages.models import Feedback


class FeedbackForm(forms.ModelForm[Feedback]):
    class Meta:
        model = Feedback
        fields = ["message", "email"]
        labels = {"message": "Your message", "email": "Your e-mail address"}
        help_texts = {"email": "Optional: only if you would like an answer."}
        widgets = {"message": forms.Textarea({"rows": 6})}

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, label_suffix="")

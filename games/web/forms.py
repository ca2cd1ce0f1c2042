"""How every form is drawn."""

from typing import Any

from django.forms import BoundField
from django.forms.renderers import DjangoTemplates
from django.utils.safestring import SafeString


class WithoutColon(BoundField):
    def label_tag(self, *args: Any, **kwargs: Any) -> SafeString:
        kwargs["label_suffix"] = ""
        return super().label_tag(*args, **kwargs)


class Renderer(DjangoTemplates):
    bound_field_class = WithoutColon

"""For a cached fragment with a form in it, which must still give each visitor their own token."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def with_token(html: str, token: str) -> SafeString:
    """The fragment was drawn with "?" as its `csrf_token`."""
    field = 'name="csrfmiddlewaretoken" value="{}"'
    return SafeString(html.replace(field.format("?"), format_html(field, token)))

from django.template import Context, Library
from django.utils.safestring import SafeString

from games.web.hooks import slots

register = Library()


@register.simple_tag(takes_context=True)
def slot(context: Context, name: str, **values: object) -> SafeString:
    """Includes the templates that higher apps have put in this slot, with `values` added."""
    assert context.template is not None
    load = context.template.engine.get_template
    with context.push(values):
        return SafeString("".join(load(template).render(context) for template in slots[name]))

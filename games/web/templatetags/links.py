from django import template
from django.conf import settings
from django.template import RequestContext

from games.web import links

register = template.Library()


@register.simple_tag(takes_context=True)
def link_to(context: RequestContext, path: str) -> str:
    return links.link_to(context.request, path)


@register.inclusion_tag("web/local_link.html", takes_context=True)
def local_link_notice(context: RequestContext) -> dict[str, bool]:
    """Goes beside an invitation. It shows nothing if other devices can open the link."""
    return {
        "is_local": links.is_local(links.link_to(context.request, "/")),
        "has_site_url": bool(settings.SITE_URL),
        "listens_to_all": settings.LISTEN_HOST in links.ALL_ADDRESSES,
    }

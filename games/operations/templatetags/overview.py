from django import template
from django.http import HttpRequest
from django.utils import timezone

from games.operations import overview

register = template.Library()


@register.simple_tag
def attention_queues(request: HttpRequest) -> list[overview.Queue]:
    return sorted(overview.queues(request), key=lambda queue: not queue.total)


@register.simple_tag
def use_by_day() -> object:
    return overview.use_by_day(timezone.now())

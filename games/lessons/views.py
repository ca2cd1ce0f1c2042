from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from games.cards.engine.notation import write_position
from games.lessons import services
from games.lessons.steps import LESSONS
from games.players.services import player_for
from games.web.refusals import game_named


def _own_path(url: str) -> str:
    """Empty unless it is a path on this site."""
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else ""


@require_safe
def lesson(request: HttpRequest, variant: str) -> HttpResponse:
    rules = game_named(variant)
    steps = [
        {
            "title": gettext(step.title),
            "position": write_position(step.position(rules)),
            "script": [(move, gettext(words)) for move, words in step.script()],
            "result": gettext(step.result),
        }
        for step in LESSONS[rules.id]
    ]
    context = {
        "rules": rules,
        "next": _own_path(request.GET.get("next", "")),
        "setup": {"rules": asdict(rules), "steps": steps},
    }
    return render(request, "lessons/lesson.html", context)


@require_POST
def known(request: HttpRequest, variant: str) -> HttpResponse:
    """The lesson has been finished or skipped."""
    rules = game_named(variant)
    services.mark_known(player_for(request), rules.id)
    next_path = _own_path(request.POST.get("next", ""))
    return redirect(next_path) if next_path else HttpResponse(status=204)

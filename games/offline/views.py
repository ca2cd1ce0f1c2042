import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.offline.mode import MODE
from games.play.favourites import favourites_of
from games.play.models import Game
from games.play.pages import table_context
from games.players.credentials import player_of
from games.players.models import Player
from games.web.families import grouped
from games.web.refusals import game_named

# Forms after which the browser may be somebody else's, or its kept pages in the wrong language.
CHANGES_OF_PLAYER = ("players:signin", "players:signout", "accounts:delete", "players:language")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its address is fixed and its text names the release, so a browser notices an upgrade."""
    site = {
        "static": settings.STATIC_URL,
        "home": reverse("offline:home"),
        "practice": reverse("practice:start"),
        "changesOfPlayer": [reverse(name) for name in CHANGES_OF_PLAYER],
    }
    script = f'const SITE = {json.dumps(site)};\nimportScripts("{static("offline/worker.js")}");\n'
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(
        request, "offline/home.html", {"groups": grouped(favourites_of(player_of(request)))}
    )


@require_safe
def device_table(request: HttpRequest, variant: str) -> HttpResponse:
    """A table with no game. Its script takes one from the device."""
    game = Game(id="unsent", kind=MODE.name, variant=game_named(variant).id)
    context = table_context(game) | {"menu_template": "offline/menu.html"}
    return render(request, "offline/table.html", context)


@require_safe
@never_cache
def is_deleted(request: HttpRequest, id: str) -> HttpResponse:
    """For a device that holds unsent games of a player who is no longer signed in on it."""
    return JsonResponse({"deleted": Player.objects.deleted().filter(id=id).exists()})

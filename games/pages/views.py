from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.daily.services import attempts_on
from games.lessons.facts import differences, facts, family
from games.pages import services
from games.pages.catalogue import Item, families
from games.pages.forms import FeedbackForm
from games.pages.lobby import lobby_of
from games.play.favourites import favourites_of, pin
from games.players.credentials import player_of
from games.players.services import player_for
from games.web.limits.services import address_of
from games.web.refusals import TryLater, game_named
from games.web.repeats import once


@require_safe
@never_cache  # Going back from a game must not show the buttons as they were before it.
def home(request: HttpRequest) -> HttpResponse:
    context = lobby_of(player_of(request), timezone.now())
    return render(request, "pages/home.html", context)


@require_safe
@never_cache
def games(request: HttpRequest) -> HttpResponse:
    pinned = favourites_of(player_of(request))
    return render(request, "pages/games.html", {"groups": families().items(), "pinned": pinned})


@require_POST
def pin_game(request: HttpRequest, variant: str) -> HttpResponse:
    rules = game_named(variant)
    pin(player_for(request), rules, request.POST.get("pinned") != "no")
    return redirect(f"{reverse('pages:games')}#{rules.id}")


@require_safe
@never_cache
def rules_of(request: HttpRequest, variant: str) -> HttpResponse:
    rules = game_named(variant)
    attempts = attempts_on(player_of(request), timezone.localdate())
    context = {
        "item": Item(rules, attempts.get(rules.id)),
        "facts": facts(rules),
        "relatives": [(other, differences(rules, other)) for other in family(rules)],
    }
    return render(request, "pages/rules.html", context)


@once
@require_http_methods(["GET", "HEAD", "POST"])
def feedback(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    game = services.game_to_attach(player, request.GET.get("game", ""))
    form = FeedbackForm(request.POST if request.method == "POST" else None)
    context = {"form": form, "game": game}
    if not form.is_valid():
        return render(request, "pages/feedback.html", context, status=400 if form.is_bound else 200)
    try:
        services.send_feedback(form.instance, player, game, address_of(request))
    except TryLater as refusal:  # Shown on the form, so that what they wrote is not lost.
        form.add_error(None, str(refusal))
        response = render(request, "pages/feedback.html", context, status=refusal.status)
        response["Retry-After"] = refusal.seconds
        return response
    messages.success(request, gettext("Thank you. Your message has been sent."))
    return redirect("pages:home")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Served from here, since a static file's address changes with every release."""
    icons = [
        {
            "src": static(f"web/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    app = {
        "name": gettext("Solitaire"),
        "description": gettext("Solitaire against other people"),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#14583d",
        "theme_color": "#0b3526",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")

from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from games.players.views import sign_out
from solitaire_site.api import api

handler404 = "games.pages.missing.not_found"

urlpatterns = [
    path("api/v1/", api.urls),
    # The admin's own two pages would neither throttle guesses nor close sockets.
    path("admin/login/", RedirectView.as_view(pattern_name="players:signin", query_string=True)),
    path("admin/logout/", sign_out),
    path("admin/", admin.site.urls),
    path("", include("games.pages.urls")),
    path("", include("games.players.urls")),
    path("", include("games.accounts.urls")),
    *(path("", include(f"{app}.urls")) for app in settings.MODES),
    path("", include("games.progress.urls")),
    path("", include("games.leaderboards.urls")),
    path("", include("games.leaderboards.leagues.urls")),
    path("", include("games.friends.urls")),
    path("", include("games.play.replays.urls")),
    path("", include("games.lessons.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.coach.urls")),
]

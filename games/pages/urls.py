from django.urls import path
from django.views.generic import TemplateView

from games.pages import views

app_name = "pages"
urlpatterns = [
    path("", views.home, name="home"),
    path("rules", views.games, name="games"),
    path("rules/<str:variant>", views.rules_of, name="rules"),
    path("rules/<str:variant>/pin", views.pin_game, name="pin"),
    path("fair-play", TemplateView.as_view(template_name="pages/about.html"), name="about"),
    path("feedback", views.feedback, name="feedback"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]

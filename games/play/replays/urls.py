from django.urls import path

from games.play.replays import views

app_name = "replays"
urlpatterns = [
    path("replays/<slug:id>", views.game, name="game"),
    path("deals/<slug:id>/solution", views.solution, name="solution"),
]

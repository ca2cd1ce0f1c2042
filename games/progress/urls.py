from django.urls import path

from games.progress import views

app_name = "progress"
urlpatterns = [
    path("me", views.me, name="me"),
    path("players/<slug:id>", views.profile, name="profile"),
    path("players/<slug:id>/games", views.games, name="history"),
    path("players/<slug:id>/badges", views.badges, name="badges"),
    path("players/<slug:id>/progress/<variant>", views.one_game, name="game"),
]

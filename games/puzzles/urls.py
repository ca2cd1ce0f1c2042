from django.urls import path

from games.puzzles import views

app_name = "puzzles"
urlpatterns = [
    path("puzzles", views.index, name="index"),
    path("puzzles/<slug:id>", views.puzzle, name="puzzle"),
    path("puzzles/<slug:id>/moves", views.moves, name="moves"),
    path("puzzles/<slug:id>/answer", views.answer, name="answer"),
]

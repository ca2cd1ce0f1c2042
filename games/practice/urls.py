from django.urls import path

from games.practice import views
from games.web.repeats import once

app_name = "practice"
urlpatterns = [
    path("practice", once(views.start), name="start"),
    path("practice/<str:variant>/number", once(views.by_number), name="number"),
    path("games/<slug:id>", views.table, name="game"),
    path("games/<slug:id>/outcome", views.outcome, name="outcome"),
    path("games/<slug:id>/finish", once(views.finish_as_practice), name="finish"),
    path("deals/<slug:id>", once(views.shared_deal), name="deal"),
    path("replays/<slug:id>/play", once(views.play_from_replay), name="from_replay"),
    path("deals/<slug:id>/solution/play", once(views.play_from_solution), name="from_solution"),
]

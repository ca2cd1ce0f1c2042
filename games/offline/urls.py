from django.urls import path

from games.offline import views
from games.practice.views import outcome, table

app_name = "offline"
urlpatterns = [
    path("service-worker.js", views.service_worker, name="worker"),
    path("offline", views.home, name="home"),
    path("offline/players/<slug:id>", views.is_deleted, name="player"),
    path("offline/play/<str:variant>", views.device_table, name="table"),
    path("offline/games/<slug:id>", table, name="game"),
    path("offline/games/<slug:id>/outcome", outcome, name="outcome"),
]

from django.urls import path

from games.daily import rival_views, views

app_name = "daily"
urlpatterns = [
    path("daily/games/<slug:id>", views.table, name="game"),
    path("daily/games/<slug:id>/outcome", views.outcome, name="outcome"),
    path("daily/games/<slug:id>/retry", views.retry, name="retry"),
    path("daily/games/<slug:id>/against/<slug:other_id>", rival_views.compare, name="compare"),
    path("beat/<slug:link>", rival_views.shared, name="shared"),
    path("beat/<slug:link>/preview.png", rival_views.shared_preview, name="preview"),
    path("daily/<variant>", views.day, name="today"),
    path("daily/<variant>/archive", views.archive, name="archive"),
    path("daily/<variant>/archive/<date>", views.archive, name="archive"),
    path("daily/<variant>/reminder", views.reminder, name="reminder"),
    path("daily/<variant>/calendar.ics", views.calendar, name="calendar"),
    path("daily/<variant>/<date>", views.day, name="day"),
]

from django.urls import path

from games.daily import views

app_name = "daily"
urlpatterns = [
    path("daily/games/<slug:id>", views.table, name="game"),
    path("daily/games/<slug:id>/outcome", views.outcome, name="outcome"),
    path("daily/games/<slug:id>/retry", views.retry, name="retry"),
    path("daily/<variant>", views.day, name="today"),
    path("daily/<variant>/archive", views.archive, name="archive"),
    path("daily/<variant>/archive/<date>", views.archive, name="archive"),
    path("daily/<variant>/reminder", views.reminder, name="reminder"),
    path("daily/<variant>/calendar.ics", views.calendar, name="calendar"),
    path("daily/<variant>/<date>", views.day, name="day"),
]

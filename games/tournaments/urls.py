from django.urls import path

from games.tournaments.views import downloads, hosting, index, table, tournament

app_name = "tournaments"
urlpatterns = [
    path("tournaments", index.index, name="index"),
    path("tournaments/new", hosting.open_tournament, name="open"),
    path("tournaments/games/<slug:id>", table.table, name="game"),
    path("tournaments/games/<slug:id>/outcome", table.outcome, name="outcome"),
    path("tournaments/<slug:id>", tournament.show, name="tournament"),
    path("tournaments/<slug:id>/screen", tournament.screen, name="screen"),
    path("tournaments/<slug:id>/leave", tournament.leave, name="leave"),
    path("tournaments/<slug:id>/players", hosting.players, name="players"),
    path("tournaments/<slug:id>/players/<slug:entry>/remove", hosting.remove, name="remove"),
    path("tournaments/<slug:id>/results.csv", downloads.results, name="csv"),
    path("tournaments/<slug:id>/calendar.ics", downloads.calendar, name="calendar"),
]

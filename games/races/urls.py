from django.urls import path

from games.races.views import challenges, lobby, race, replays, screen, table

app_name = "races"
urlpatterns = [
    path("races", lobby.lobby, name="lobby"),
    path("races/new", lobby.open_room, name="create"),
    path("races/code", lobby.find_room, name="code"),
    path("races/quick", lobby.quick, name="quick"),
    path("races/quick/<slug:variant>", lobby.queue, name="queue"),
    path("races/computer", lobby.race_computer, name="computer"),
    path("races/recording", lobby.race_recording, name="recording"),
    path("races/games/<slug:id>", table.table, name="game"),
    path("races/games/<slug:id>/outcome", table.outcome, name="outcome"),
    path("races/games/<slug:id>/leave", table.leave, name="leave"),
    path("races/<slug:id>", race.show, name="race"),
    path("races/<slug:id>/watch", screen.screen, name="watch"),
    path("races/<slug:id>/screen", screen.screen, name="screen"),
    path("races/<slug:id>/replays", replays.side_by_side, name="replays"),
    path("races/<slug:id>/join", race.join, name="join"),
    path("races/<slug:id>/start", race.arrange, {"action": "start"}, name="start"),
    path("races/<slug:id>/computer", race.arrange, {"action": "computer"}, name="seat_computer"),
    path("races/<slug:id>/free", race.arrange, {"action": "free"}, name="free"),
    path("races/<slug:id>/rematch", race.rematch, name="rematch"),
    path("races/<slug:id>/decline", race.decline_rematch, name="decline"),
    path("challenges", challenges.issue, name="issue_challenge"),
    path("challenges/<slug:id>", challenges.show, name="challenge"),
]

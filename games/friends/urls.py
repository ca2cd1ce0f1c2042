from django.urls import path

from games.friends.views import challenges, players

app_name = "friends"
urlpatterns = [
    path("friends", players.index, name="index"),
    path("friends/privacy", players.set_privacy, name="privacy"),
    path("friends/find", players.find, name="find"),
    path("friends/notice", challenges.notice, name="notice"),
    path("friends/boards/<slug:name>", players.board, name="board"),
    path("friends/challenges/<slug:id>", challenges.show, name="challenge"),
    path("friends/challenges/<slug:id>/record", challenges.record, name="record"),
    path("friends/challenges/<slug:id>/accept", challenges.accept, name="accept"),
    path("friends/challenges/<slug:id>/decline", challenges.call_off, name="call_off"),
    path("friends/challenges/<slug:id>/later", challenges.put_off, name="put_off"),
    path("friends/<slug:id>", players.show, name="player"),
    path("friends/<slug:id>/challenge", challenges.offer, name="offer"),
    *(
        path(f"friends/<slug:id>/{action}", players.act, {"action": action}, name=action)
        for action in ("follow", "unfollow", "block", "unblock", "report")
    ),
]

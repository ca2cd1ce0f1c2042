from django.urls import URLPattern, path

from games.leaderboards import boards, views


def _board(route: str, kind: boards.Kind) -> URLPattern:
    return path(f"leaderboards/{route}", views.board, {"kind": kind}, name=kind.id)


app_name = "leaderboards"
urlpatterns = [
    path("leaderboards", views.index, name="index"),
    path("players/<slug:id>", views.profile, name="profile"),
    _board("streaks", boards.STREAKS),
    _board("streaks/longest", boards.LONGEST),
    _board("<variant>/all-time", boards.ALL_TIME),
    _board("<variant>/ratings", boards.RATINGS),
    _board("<variant>/week/<date>", boards.WEEK),
    _board("<variant>/month/<date>", boards.MONTH),
    _board("<variant>/<date>", boards.DAILY),
    _board("<variant>/<date>/fewest-moves", boards.FEWEST),
]

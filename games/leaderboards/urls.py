from django.urls import URLPattern, path

from games.leaderboards import boards, views

_BOARDS = {
    "streaks": boards.STREAKS,
    "streaks/longest": boards.LONGEST,
    "<variant>/all-time": boards.ALL_TIME,
    "<variant>/ratings": boards.RATINGS,
    "<variant>/week/<date>": boards.WEEK,
    "<variant>/month/<date>": boards.MONTH,
    "<variant>/<date>": boards.DAILY,
    "<variant>/<date>/fewest-moves": boards.FEWEST,
}


def _boards(start: str, bots: bool) -> list[URLPattern]:
    """A board and its twin have one name. Reversing it gives the later, unless `bots` is given."""
    return [
        path(start + route, views.board, {"kind": kind, "bots": bots}, name=kind.id)
        for route, kind in _BOARDS.items()
    ]


app_name = "leaderboards"
urlpatterns = [
    path("leaderboards", views.index, name="index"),
    *_boards("leaderboards/bots/", bots=True),
    *_boards("leaderboards/", bots=False),
]

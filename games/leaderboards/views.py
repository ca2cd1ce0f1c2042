from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.cards.engine.rules import STEWART
from games.daily.days import close_of, countdown, first_open_day
from games.daily.services import attempts_on, find_daily
from games.leaderboards import boards, services
from games.leaderboards.boards import Board, Kind
from games.play.favourites import favourites_of
from games.players.credentials import player_of
from games.web.families import grouped, paired


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """Today's board, of a game that the visitor has played today if there is one."""
    today = timezone.localdate()
    variant = next(iter(attempts_on(player_of(request), today)), STEWART.id)
    return board(request, boards.DAILY, variant, str(today))


@require_safe
@never_cache
def board(
    request: HttpRequest, kind: Kind, variant: str = "", date: str = "today", bots: bool = False
) -> HttpResponse:
    now = timezone.now()
    board, today = boards.board_named(kind, variant, date, now, bots), timezone.localdate(now)
    number = services.page_number(request.GET.get("page", "1"))
    visitor = player_of(request)
    page = services.page_of(board, number, visitor)
    first, after_last = board.days
    day = today if first <= today < after_last else first
    is_open = after_last > first_open_day(now)
    kinds = boards.OF_A_GAME if board.rules else boards.OF_ALL_GAMES
    replays = kind in (boards.DAILY, boards.FEWEST) and not is_open
    groups = grouped(favourites_of(visitor)) if board.rules else []
    context = countdown(now) | {
        "board": board,
        "page": page,
        "visitor": visitor,
        "path": request.path,
        "tabs": [Board.around(each, board.rules, day, bots) for each in kinds],
        "favourites": [(name, [each.id for each in games]) for name, games in groups[:1]],
        "links": lambda: paired(
            groups, lambda each: Board.around(kind, each, day, bots).get_absolute_url()
        ),
        "day": day,
        "later": board.later(today),
        "is_open": is_open,
        "replays": replays,
        "daily": find_daily(board.rules, day) if replays and board.rules else None,
    }
    if kind == boards.STREAKS and board.day:  # The next board takes over when this day closes.
        context["seconds_left"] = ceil((close_of(board.day) - now).total_seconds())
    return render(request, "leaderboards/board.html", context)

from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.cards.engine.rules import STEWART
from games.daily.days import close_of, countdown, first_open_day
from games.daily.services import attempts_on, find_daily, last_played
from games.leaderboards import boards, services
from games.leaderboards.boards import Kind
from games.leaderboards.pickers import pickers_of
from games.players.credentials import player_of


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """Today's board, of the game that the visitor played last today, if any."""
    today = timezone.localdate()
    rules = last_played(player_of(request), today) or STEWART
    return board(request, boards.DAILY, rules.id, str(today))


@require_safe
@never_cache
def board(
    request: HttpRequest, kind: Kind, variant: str = "", date: str = "today", bots: bool = False
) -> HttpResponse:
    now = timezone.now()
    board, visitor = boards.board_named(kind, variant, date, now, bots), player_of(request)
    page = services.page_of(board, services.page_number(request.GET.get("page", "1")), visitor)
    is_open = board.days[1] > first_open_day(now)
    replays = kind in (boards.DAILY, boards.FEWEST) and not is_open
    context = countdown(now) | pickers_of(board, visitor, now)
    context |= {"page": page, "visitor": visitor, "path": request.path}
    context |= {"is_open": is_open, "replays": replays}
    if replays and board.rules and board.day:
        context["daily"] = find_daily(board.rules, board.day)
        if board.is_daily and visitor and not page.mine and visitor.is_bot == bots:
            context["unlisted"] = attempts_on(visitor, board.day).get(board.rules.id)
    if kind == boards.DAILY and board.day == context["today"] and (before := board.earlier()):
        context["yesterday"] = services.winners_of(before)
        context["is_yesterday_open"] = before.days[1] > first_open_day(now)
    if kind == boards.STREAKS and board.day:  # The next board takes over when this day closes.
        context["seconds_left"] = ceil((close_of(board.day) - now).total_seconds())
    return render(request, "leaderboards/board.html", context)

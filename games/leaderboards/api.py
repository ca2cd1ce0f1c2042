from django.http import HttpRequest
from django.utils import timezone
from ninja import Router, Schema

from games.leaderboards import boards, services
from games.players.credentials import player_of
from games.web.schemas import answers

router = Router(tags=["leaderboards"], auth=None)


class BoardRow(Schema):
    """A row has only the figures of its board."""

    rank: int
    name: str
    player: str
    score: int | None = None
    seconds: float | None = None
    moves: int | None = None
    wins: int | None = None
    days: int | None = None
    rating: int | None = None
    would_be: bool | None = None
    bot: bool | None = None


class BoardPage(Schema):
    order: str
    total: int
    page: int
    pages: int
    entries: list[BoardRow]
    me: BoardRow | None = None
    around_me: list[BoardRow]


def row_of(row: services.Row) -> BoardRow:
    figures: dict[str, float] = dict(row.cells.figures)
    if "ms" in figures:
        figures["seconds"] = figures.pop("ms") / 1000
    who = {"rank": row.rank, "name": row.cells.name, "player": row.cells.player_id}
    marks = {"would_be": row.would_be or None, "bot": row.cells.mark == "bot" or None}
    return BoardRow.model_validate(who | figures | marks)


def _page(
    request: HttpRequest,
    kind: boards.Kind,
    page: str,
    bots: bool,
    variant: str = "",
    date: str = "today",
) -> BoardPage:
    board = boards.board_named(kind, variant, date, timezone.now(), bots)
    found = services.page_of(board, services.page_number(page), player_of(request))
    return BoardPage(
        order=kind.order,
        total=found.total,
        page=found.number,
        pages=found.pages,
        entries=[*map(row_of, found.rows)],
        me=row_of(found.mine) if found.mine else None,
        around_me=[*map(row_of, found.around_me)],
    )


_PAGE = answers(BoardPage)


@router.get("/daily/{variant}/{date}/leaderboard", response=_PAGE, exclude_none=True)
def daily_board(
    request: HttpRequest, variant: str, date: str, page: str = "1", bots: bool = False
) -> BoardPage:
    """A day's finished attempts, best first. With a token, the caller's own row comes too."""
    return _page(request, boards.DAILY, page, bots, variant, date)


@router.get("/daily/{variant}/{date}/fewest-moves", response=_PAGE, exclude_none=True)
def fewest_moves_board(
    request: HttpRequest, variant: str, date: str, page: str = "1", bots: bool = False
) -> BoardPage:
    """A day's wins, by fewest moves."""
    return _page(request, boards.FEWEST, page, bots, variant, date)


@router.get("/leaderboards/{variant}/week/{date}", response=_PAGE, exclude_none=True)
def week_board(
    request: HttpRequest, variant: str, date: str, page: str = "1", bots: bool = False
) -> BoardPage:
    """Dailies won in the week, Monday to Sunday, that holds this date."""
    return _page(request, boards.WEEK, page, bots, variant, date)


@router.get("/leaderboards/{variant}/month/{date}", response=_PAGE, exclude_none=True)
def month_board(
    request: HttpRequest, variant: str, date: str, page: str = "1", bots: bool = False
) -> BoardPage:
    """Dailies won in the month that holds this date."""
    return _page(request, boards.MONTH, page, bots, variant, date)


@router.get("/leaderboards/{variant}/all-time", response=_PAGE, exclude_none=True)
def all_time_board(
    request: HttpRequest, variant: str, page: str = "1", bots: bool = False
) -> BoardPage:
    """Dailies won, ever."""
    return _page(request, boards.ALL_TIME, page, bots, variant)


@router.get("/leaderboards/{variant}/ratings", response=_PAGE, exclude_none=True)
def ratings_board(
    request: HttpRequest, variant: str, page: str = "1", bots: bool = False
) -> BoardPage:
    """Race ratings that are no longer provisional."""
    return _page(request, boards.RATINGS, page, bots, variant)


@router.get("/leaderboards/streaks", response=_PAGE, exclude_none=True)
def streaks_board(request: HttpRequest, page: str = "1", bots: bool = False) -> BoardPage:
    """The streaks that are still running."""
    return _page(request, boards.STREAKS, page, bots)


@router.get("/leaderboards/streaks/longest", response=_PAGE, exclude_none=True)
def longest_streaks_board(request: HttpRequest, page: str = "1", bots: bool = False) -> BoardPage:
    """Each player's longest streak."""
    return _page(request, boards.LONGEST, page, bots)

from django.http import HttpRequest
from django.utils import timezone
from ninja import Query, Router, Schema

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
    figures: dict[str, float] = {**row.cells.named}
    if "ms" in figures:
        figures["seconds"] = figures.pop("ms") / 1000
    who = {"rank": row.rank, "name": row.cells.name, "player": row.cells.player_id}
    marks = {"would_be": row.would_be or None, "bot": row.cells.mark == "bot" or None}
    return BoardRow.model_validate(who | figures | marks)


class Paging(Schema):
    page: str = "1"
    bots: bool = False


def _route(path: str, kind: boards.Kind) -> None:
    def of_a_period(request: HttpRequest, variant: str, date: str, at: Query[Paging]) -> BoardPage:
        board = boards.board_named(kind, variant, date, timezone.now(), at.bots)
        found = services.page_of(board, services.page_number(at.page), player_of(request))
        return BoardPage(
            order=kind.order,
            total=found.total,
            page=found.number,
            pages=found.pages,
            entries=[*map(row_of, found.rows)],
            me=row_of(found.mine) if found.mine else None,
            around_me=[*map(row_of, found.around_me)],
        )

    def of_a_game(request: HttpRequest, variant: str, at: Query[Paging]) -> BoardPage:
        return of_a_period(request, variant, "today", at)

    def of_all_games(request: HttpRequest, at: Query[Paging]) -> BoardPage:
        return of_a_game(request, "", at)

    router.get(
        path,
        response=answers(BoardPage),
        exclude_none=True,
        operation_id=f"{kind.id}_board",
        summary=f"{kind.label} board",
        description=f"{kind.order} With a token, the caller's own row comes too.",
    )(of_a_period if "{date}" in path else of_a_game if "{variant}" in path else of_all_games)


_route("/daily/{variant}/{date}/leaderboard", boards.DAILY)
_route("/daily/{variant}/{date}/fewest-moves", boards.FEWEST)
_route("/leaderboards/{variant}/week/{date}", boards.WEEK)
_route("/leaderboards/{variant}/month/{date}", boards.MONTH)
_route("/leaderboards/{variant}/all-time", boards.ALL_TIME)
_route("/leaderboards/{variant}/ratings", boards.RATINGS)
_route("/leaderboards/streaks", boards.STREAKS)
_route("/leaderboards/streaks/longest", boards.LONGEST)

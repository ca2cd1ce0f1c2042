"""Who may watch what."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext

from games.deals.models import Deal
from games.deals.services import open_deal
from games.play.models import Game
from games.play.replays.recording import Replay, record
from games.play.services import change_games, log_of
from games.players.models import Player
from games.web.refusals import Conflict, Forbidden, NotFound


class WouldBeAHint(Conflict):
    def __init__(self) -> None:
        super().__init__(gettext("You are still playing this deal, so this would count as a hint."))


def watchable_game(id: str, viewer: Player | None, now: datetime) -> tuple[Game, Deal]:
    game = Game.objects.select_related("deal", "player").filter(id=id).first()
    if not game:
        raise NotFound(gettext("There is no game at this link."))
    if not game.is_over(now):
        raise Conflict(
            gettext("This game is still being played. Its replay opens once it is over.")
        )
    if not game.deal or not game.has_shown_cards(now):
        raise NotFound(gettext("This game ended before its cards were dealt, so it has no replay."))
    # Until a tournament's round is over, its cards show only on its racers' tables.
    may_look_early = game.player == viewer and game.kind != "tournaments"
    if not (may_look_early or game.deal.is_open(now)):
        raise Forbidden(
            gettext("This replay opens once its race has finished, or its day has closed.")
        )
    return game, game.deal


def is_unclosed_daily(deal: Deal, now: datetime) -> bool:
    """Only a daily knows ahead when it will open. A race's deal has no such time until then."""
    return deal.opens_at is not None and now < deal.opens_at


def is_reviewable(deal: Deal, now: datetime) -> bool:
    """For a deal from `watchable_game`, which keeps an unclosed daily to the game's own player."""
    return deal.is_open(now) or is_unclosed_daily(deal, now)


def replay_of(game: Game, deal: Deal) -> Replay:
    """For a game from `watchable_game`."""
    log = log_of(game)
    return Replay(
        **dict(record(deal.position, [move for move, _ in log])),
        name=game.player.public_name,
        times_ms=[at_ms for _, at_ms in log],
    )


def solved_deal(id: str, now: datetime) -> Deal:
    deal = open_deal(id, now)
    if not deal.solution:
        raise NotFound(gettext("This deal is a plain shuffle, so it has no solution."))
    return deal


def solution_of(deal: Deal, viewer: Player | None, now: datetime) -> Replay:
    """For a deal from `solved_deal`."""
    refuse_unmarked_help(deal, viewer, now)
    return Replay(**dict(record(deal.position, deal.moves)))


def running_games(deal: Deal, player: Player, now: datetime) -> QuerySet[Game]:
    return player.games.filter(deal=deal, ended_at=None).exclude(closes_at__lte=now)


def _to_mark(deal: Deal, viewer: Player | None, now: datetime) -> list[str]:
    """The viewer's unhinted, running games of a deal. Refuses if one of them allows no hints."""
    games = list(running_games(deal, viewer, now).filter(hinted=False)) if viewer else []
    if not all(game.allows_hints for game in games):
        raise Conflict(
            gettext("You are playing this deal in a game without hints. Finish that first.")
        )
    return [game.id for game in games]


def refuse_unmarked_help(deal: Deal, viewer: Player | None, now: datetime) -> None:
    """Keeps the solver's moves from anyone with a game of this deal that is running unhinted."""
    if _to_mark(deal, viewer, now):
        raise WouldBeAHint


def accept_as_hint(deal: Deal, viewer: Player | None, now: datetime) -> None:
    """Marks all of those games, or refuses and marks none."""
    if ids := _to_mark(deal, viewer, now):
        change_games(ids, hinted=True)

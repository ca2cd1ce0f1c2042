"""The run that a player chases in the lane above a daily's cards."""

from typing import NamedTuple

from django.core.cache import cache
from django.utils.translation import get_language, gettext

from games.daily.models import Attempt, Daily
from games.daily.runs import Curve, curve_of
from games.deals.rivals import par_of
from games.leaderboards.boards import DAILY, Board
from games.leaderboards.index import index_of, standings_at
from games.leaderboards.models import BoardIndex
from games.play.models import Game
from games.play.services import log_of


class Lane(NamedTuple):
    name: str
    kind: str  # What sort of run it is, since none is live.
    curve: Curve


def lane_for(attempt: Attempt) -> Lane | None:
    """Whoever sent the link, else the best of their friends, else the day's median, else par."""
    daily, rival = attempt.daily, attempt.sender
    if not rival:
        friends = Attempt.objects.of_friends(attempt.player).filter(daily=daily, game__seq__gt=0)
        rival = friends.first()
    if rival:
        curve = curve_of(daily.deal_id, log_of(rival.game))
        return Lane(rival.player.public_name, gettext("recorded"), curve)
    index = index_of(Board(DAILY, daily.rules, daily.date).name)
    key = f"lane:{daily.deal_id}:{index.version}:{get_language()}"
    lane: Lane | None = cache.get_or_set(key, lambda: _median(daily, index) or _par(daily), 60)
    return lane


def _median(daily: Daily, index: BoardIndex) -> Lane | None:
    for _, _, _, game_id, *_ in standings_at(index, max(0, index.size - 1) // 2, 1):
        if (game := Game.objects.filter(id=game_id).first()) and game.score_moves:
            return Lane(
                gettext("Median"), gettext("recorded"), curve_of(daily.deal_id, log_of(game))
            )
    return None


def _par(daily: Daily) -> Lane | None:
    if not (par := par_of(daily.deal_id)):
        return None
    return Lane(gettext("Par"), gettext("computer"), curve_of(daily.deal_id, par.log()))

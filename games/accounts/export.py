"""All that the site stores of one player. It names no card, since a deal may still be in play."""

from collections import defaultdict
from datetime import datetime

import orjson
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F
from django.utils.translation import gettext_noop

from games.fairplay.services import export_fair_play
from games.friends.services.records import export_friends
from games.pages.models import Feedback
from games.play.models import LoggedMove
from games.players.models import Player
from games.races.models import Challenge
from games.tournaments.services.accounts import export_tournaments
from games.web.limits.services import Limit

EXPORTS = Limit(gettext_noop("Too many downloads of your data."), 10, 3600)
BATCH = 100  # Games whose moves are read by one query.

_PLAYER = (
    *("id", "name", "chosen_name", "email", "email_confirmed", "favourites", "language"),
    *("is_guest", "is_bot", "is_hidden", "created_at", "last_login"),
)
_GAME = (
    *("id", "kind", "variant", "created_at", "opens_at", "ended_at"),
    *("score", "score_ms", "score_moves", "used_undo", "hinted", "held"),
)


def _logs(game_ids: list[str]) -> dict[str, list[tuple[str, int]]]:
    logs = defaultdict(list)
    for first in range(0, len(game_ids), BATCH):
        moves = LoggedMove.objects.filter(game__in=game_ids[first : first + BATCH])
        for id, move, at_ms in moves.order_by("game", "seq").values_list("game", "move", "at_ms"):
            logs[id].append((move, at_ms))
    return logs


def export_of(player: Player, now: datetime) -> bytes:
    """JSON. It is read in short queries and outside any transaction, so no move waits for it."""
    EXPORTS.spend(player.id, now)
    games = list(player.games.order_by("created_at").values(*_GAME))
    logs = _logs([game["id"] for game in games])
    lists = {
        "games": [{**game, "moves": logs[game["id"]]} for game in games],
        "dailies": player.attempts.values(
            "game", "ranked", "listed", "struck", "link", date=F("daily__date")
        ),
        "races": player.seats.values("race", "game", "rank", "rating_before", "rating_after"),
        "challenges": Challenge.objects.filter(game__player=player).values("id", "game"),
        "ratings": player.ratings.values("variant", "value", "provisional", "races", "mu", "sigma"),
        "leagues": player.memberships.values("league", "joined_at", name=F("league__name")),
        **export_tournaments(player),
        "lessons": player.known_games.values("variant"),
        "puzzles": player.puzzle_attempts.values(
            "puzzle", "moves", "solved", "rating_change", "started_at"
        ),
        "puzzle_ratings": player.puzzle_ratings.values("variant", "mu", "sigma", "tries"),
        "settings": player.settings.values("name", "value"),
        "tokens": player.tokens.values("label", "created_at"),
        "feedback": Feedback.objects.filter(player=player).values(
            "message", "email", "game", "sent_at"
        ),
    }
    export = {
        "exported_at": now,
        "player": {fact: getattr(player, fact) for fact in _PLAYER},
        **{name: list(found) for name, found in lists.items()},
        "friends": export_friends(player),
        "fair_play": export_fair_play(player),
    }
    return orjson.dumps(export, DjangoJSONEncoder().default, orjson.OPT_PASSTHROUGH_DATETIME)

"""All that the site holds of one player. It names no card, since a deal may still be in play."""

from collections import defaultdict
from datetime import datetime

from django.db.models import F

from games.limits.services import Limit
from games.pages.models import Feedback
from games.play.models import LoggedMove
from games.players.models import Player
from games.races.models import Challenge

EXPORTS = Limit("downloads of your data", 10, 3600)

_GAME = (
    *("id", "kind", "variant", "created_at", "opens_at", "ended_at"),
    *("score", "score_ms", "score_moves", "used_undo", "hinted", "held"),
)


def export_of(player: Player, now: datetime) -> dict[str, object]:
    EXPORTS.spend(player.id, now)
    logs = defaultdict(list)
    moves = LoggedMove.objects.filter(game__player=player).order_by("game", "seq")
    for game, move, at_ms in moves.values_list("game", "move", "at_ms").iterator():
        logs[game].append([move, at_ms])
    games = player.games.order_by("created_at").values(*_GAME)
    lists = {
        "games": [{**game, "moves": logs[game["id"]]} for game in games],
        "dailies": player.attempts.values(
            "game", "ranked", "listed", "struck", date=F("daily__date")
        ),
        "races": player.seats.values("race", "game", "rank", "rating_before", "rating_after"),
        "challenges": Challenge.objects.filter(game__player=player).values("id", "game"),
        "ratings": player.ratings.values("variant", "value", "provisional", "races", "mu", "sigma"),
        "leagues": player.memberships.values("league", "joined_at", name=F("league__name")),
        "lessons": player.known_games.values("variant"),
        "tokens": player.tokens.values("label", "created_at"),
        "feedback": Feedback.objects.filter(player=player).values(
            "message", "email", "game", "sent_at"
        ),
    }
    facts = ("id", "name", "email", "is_guest", "is_hidden", "created_at", "last_login")
    return {
        "exported_at": now,
        "player": {fact: getattr(player, fact) for fact in facts},
        **{name: list(rows) for name, rows in lists.items()},
    }

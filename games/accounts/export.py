"""All that the site stores of one player. It names no card, since a deal may still be in play."""

from datetime import datetime

import orjson
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.db.models import F

from games.fairplay.services import export_fair_play
from games.friends.services.records import export_friends
from games.pages.models import Feedback
from games.players.models import Player
from games.races.models import Challenge
from games.tournaments.services.accounts import export_tournaments
from games.web import rows
from games.web.limits.services import Limit

EXPORTS = Limit("downloads of your data", 10, 3600)
BATCH = 100  # Games whose moves are read by one query.

_GAME = (
    *("id", "kind", "variant", "created_at", "opens_at", "ended_at"),
    *("score", "score_ms", "score_moves", "used_undo", "hinted", "held"),
)

# The database writes each log as JSON. Reading the moves as rows takes several times as long.
_AS_JSON = (
    "json_group_array(json_array(move, at_ms))"
    if connection.vendor == "sqlite"
    else "coalesce(json_agg(json_build_array(move, at_ms)), '[]')::text"
)
_LOG = "SELECT move, at_ms FROM play_loggedmove WHERE game_id = play_game.id ORDER BY seq"
_LOGS = f"SELECT id, (SELECT {_AS_JSON} FROM ({_LOG}) AS log) FROM play_game WHERE id {rows.ANY}"


def _moves(game_ids: list[str]) -> dict[str, orjson.Fragment]:
    batches = (game_ids[first : first + BATCH] for first in range(0, len(game_ids), BATCH))
    return {id: orjson.Fragment(log) for ids in batches for id, log in rows.fetch(_LOGS, ids)}


def export_of(player: Player, now: datetime) -> bytes:
    """JSON. It is read in short queries and outside any transaction, so no move waits for it."""
    EXPORTS.spend(player.id, now)
    games = list(player.games.order_by("created_at").values(*_GAME))
    logs = _moves([game["id"] for game in games])
    lists = {
        "games": [{**game, "moves": logs.get(game["id"], [])} for game in games],
        "dailies": player.attempts.values(
            "game", "ranked", "listed", "struck", date=F("daily__date")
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
    facts = (
        *(
            "id",
            "name",
            "chosen_name",
            "email",
            "email_confirmed",
            "is_guest",
            "is_bot",
            "is_hidden",
        ),
        *("created_at", "last_login"),
    )
    export = {
        "exported_at": now,
        "player": {fact: getattr(player, fact) for fact in facts},
        **{name: list(found) for name, found in lists.items()},
        "friends": export_friends(player),
        "fair_play": export_fair_play(player),
    }
    return orjson.dumps(export, DjangoJSONEncoder().default, orjson.OPT_PASSTHROUGH_DATETIME)

"""What the result page, its CSV and the big screen's podium show."""

from typing import Any

from django.db.models import QuerySet
from django.template.defaultfilters import pluralize

from games.players.models import Player
from games.races.podium import Finisher, Step, podium_of
from games.tournaments.listings import points_by_round, scored_rounds
from games.tournaments.models import Tournament
from games.tournaments.standings import Row, Standings


def label_of(row: Row) -> str:
    """A computer's is in its name."""
    return "guest" if row["guest"] else "bot" if row["bot"] else ""


def podium(standings: Standings) -> list[Step]:
    """Of those who took a trophy, and so never of a computer."""

    def figure(row: Row) -> str:
        points = row["points"]
        return "" if standings.tournament.is_knockout else f"{points} point{pluralize(points)}"

    winners = (row for row in standings.rows if row["trophy"])
    return podium_of(
        Finisher(row["trophy"], row["name"], label_of(row), figure(row)) for row in winners
    )


def _leading_players(standings: Standings, most: int = 50) -> QuerySet[Player]:
    ids = [entry.player_id for entry in standings.entries[:most] if entry.player_id]
    return Player.objects.filter(id__in=ids).order_by("name")


def result_context(tournament: Tournament, viewer: Player | None = None) -> dict[str, Any]:
    standings, rounds = Standings(tournament), scored_rounds(tournament)
    points, own = points_by_round(tournament), standings.row_of(viewer.id) if viewer else None
    rows = [
        row
        | {
            "label": label_of(row),
            "is_own": row is own,
            "reached": entry.reached,
            "by_round": [points.get((entry.id, each.number)) for each in rounds],
        }
        for row, entry in zip(standings.rows, standings.entries, strict=True)
    ]
    return {
        "tournament": tournament,
        "rounds": rounds,
        "rows": rows,
        "own": own,
        "podium": podium(standings),
        "to_follow": _leading_players(standings),  # Read only if the page shows them.
        "has_computers": any(row["computer"] for row in rows),
    }

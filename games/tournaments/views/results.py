"""What the result page, its CSV and the big screen's podium show."""

from typing import Any

from django.core.paginator import Paginator
from django.utils.translation import gettext, gettext_noop, ngettext

from games.players.models import Player
from games.races.podium import Finisher, Step, podium_of
from games.tournaments.listings import points_by_round, scored_rounds
from games.tournaments.models import Round, Tournament
from games.tournaments.scoring import trophies
from games.tournaments.standings import Row, Standings, shown_name

PAGE = 40


def label_of(row: Row) -> str:
    """A computer's is in its name."""
    return gettext_noop("guest") if row["guest"] else gettext_noop("bot") if row["bot"] else ""


def podium(standings: Standings) -> list[Step]:
    """A computer stands on it where it came, though it takes no trophy."""

    def figure(row: Row) -> str:
        points = row["points"]
        return (
            ""
            if standings.tournament.is_knockout
            else ngettext("%(count)s point", "%(count)s points", points) % {"count": points}
        )

    won = {entry.id for _, entry in trophies(standings.entries, standings.tournament.is_knockout)}
    winners = (row for row in standings.rows if row["id"] in won)
    return podium_of(
        Finisher(
            row["rank"], shown_name(row), label_of(row) and gettext(label_of(row)), figure(row)
        )
        for row in winners
    )


def result_rows(standings: Standings, rounds: list[Round], start: int, stop: int) -> list[Row]:
    """A stretch of the standings, with each row's points in each of these rounds."""
    entries = standings.entries[start:stop]
    points = points_by_round([entry.id for entry in entries])
    return [
        row
        | {
            "label": label_of(row),
            "reached": entry.reached,
            "by_round": [points.get((entry.id, each.number)) for each in rounds],
        }
        for row, entry in zip(standings.rows[start:stop], entries, strict=True)
    ]


def result_context(tournament: Tournament, viewer: Player | None, number: str) -> dict[str, Any]:
    """One page of the result, since a whole field opens it at the same moment."""
    standings, rounds = Standings(tournament), scored_rounds(tournament)
    page = Paginator(standings.entries, PAGE).get_page(number)
    own, start = viewer and standings.row_of(viewer.id), (page.number - 1) * PAGE
    shown = result_rows(standings, rounds, start, start + PAGE)
    player_ids = [entry.player_id for entry in page if entry.player_id]
    return {
        "tournament": tournament,
        "rounds": rounds,
        "page": page,
        "rows": [row | {"is_own": own and own["id"] == row["id"]} for row in shown],
        "own": own,
        "podium": podium(standings),
        "to_follow": Player.objects.filter(id__in=player_ids).order_by("name"),
        "has_computers": any(entry.level for entry in standings.entries),
    }

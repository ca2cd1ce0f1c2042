"""A tournament with its entries in order, and what anyone may see of it: never a card."""

from datetime import datetime
from typing import Any

from games.play.models import MILLISECOND
from games.players.models import Player
from games.races.models import Seat
from games.tournaments.models import Entry, Result, Round, Tournament
from games.tournaments.scoring import ranked
from games.web import rows
from games.web.refusals import NotFound

NO_SUCH_TOURNAMENT = (
    "There is no tournament at this link. Check that all of it was copied. "
    "One that nobody played is not kept."
)
# How many rows a socket is sent, so that its traffic does not grow with the field.
ROWS_FOR_A_PLAYER = 10
ROWS_FOR_A_SCREEN = 60

Row = dict[str, Any]


def find(id: str, lock: bool = False) -> Tournament:
    if tournament := rows.first(Tournament, f"id = %s {rows.LOCKED if lock else ''}", id):
        return tournament
    raise NotFound(NO_SUCH_TOURNAMENT)


def entries_of(tournament: Tournament) -> list[Entry]:
    """All but those that the host has removed."""
    return rows.select(Entry, "tournament_id = %s AND NOT is_removed", tournament.id)


def count_players(tournament: Tournament) -> int:
    """Without the computer rivals."""
    entries = "FROM tournaments_entry WHERE tournament_id = %s AND NOT is_removed AND level IS NULL"
    return int(rows.column(f"SELECT count(*) {entries}", tournament.id)[0])


def _row(rank: int, entry: Entry, player: Player | None, last: Result | None) -> Row:
    mark = player.mark if player and not player.is_hidden else ""
    return {
        "id": entry.id,
        "name": player.api_name if player else Seat(level=entry.level).name,
        "guest": mark == "guest",
        "bot": mark == "bot",
        "computer": entry.player_id is None,
        "rank": rank,
        "points": entry.points,
        "gained": last.points if last else None,
        "wins": entry.wins,
        "out": entry.is_out,
        "left": entry.has_left,
        "trophy": entry.trophy,
    }


class Standings:
    """It makes its queries when it is made, so the event loop may then use it for any viewer."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        id, number = tournament.id, tournament.round
        latest = "tournament_id = %s AND number BETWEEN %s AND %s ORDER BY number DESC"
        rounds = rows.select(Round, latest, id, number - 1, number)
        self.race_id = rounds[0].race_id if rounds else None
        in_play = next((each for each in rounds if not each.is_scored), None)
        scored = next((each for each in rounds if each.is_scored), None)
        self._games = {result.entry_id: result.game_id for result in _results(in_play)}
        last = {result.entry_id: result for result in _results(scored)}

        every = rows.select(Entry, "tournament_id = %s", id)
        self._removed = {entry.player_id for entry in every if entry.is_removed}
        standing = ranked([each for each in every if not each.is_removed], tournament.is_knockout)
        ids = [entry.player_id for entry in every if entry.player_id]
        players = {player.id: player for player in rows.select(Player, f"id {rows.ANY}", ids)}
        self.entries = [entry for _, entry in standing]
        self.rows = [
            _row(rank, entry, players.get(entry.player_id or ""), last.get(entry.id))
            for rank, entry in standing
        ]
        self._index_of: dict[str | None, int] = {}
        for index, entry in sorted(enumerate(self.entries), key=lambda pair: pair[1].has_left):
            if entry.player_id:
                self._index_of.setdefault(entry.player_id, index)

        won = ((row, last.get(row["id"])) for row in self.rows if row["gained"])
        self._winner: Row = next(
            (
                {"round_winner": row["name"], "replay": result.game_id}
                for row, result in won
                if result and result.place == 1
            ),
            {"round_winner": None, "replay": None},
        )

    @classmethod
    def load(cls, id: str) -> "Standings":
        return cls(find(id))

    def row_of(self, player_id: str | None) -> Row | None:
        index = self._index_of.get(player_id)
        return None if index is None else self.rows[index]

    def game_of(self, player_id: str | None) -> str | None:
        """Their game in the round that is in play."""
        own = self.row_of(player_id)
        return self._games.get(own["id"]) if own else None

    def summary(self, now: datetime, player_id: str | None = None) -> dict[str, Any]:
        """As one viewer sees it, without the list of players."""
        tournament, index = self.tournament, self._index_of.get(player_id)
        return {
            "id": tournament.id,
            "name": tournament.title,
            "status": tournament.status,
            "phase": tournament.phase,
            "round": tournament.round,
            "rounds": tournament.rounds,
            "format": tournament.format,
            "variant": tournament.variant,
            "minutes": tournament.minutes,
            "break_seconds": tournament.break_seconds,
            "starts_at": tournament.starts_at,
            "starts_in_ms": _time_to_next_round(tournament, now),
            "paused": tournament.paused_until is not None,
            "needs": tournament.needs or None,
            "race": self.race_id,
            **self._winner,
            "count": len(self.rows),
            "host": player_id is not None and player_id == tournament.host_id,
            "removed": player_id is not None and player_id in self._removed,
            "you": self.row_of(player_id),
            "around": [] if index is None else self.rows[max(index - 1, 0) : index + 2],
        }

    def message(self, now: datetime, player_id: str | None = None) -> dict[str, Any]:
        """The socket's `tournament`. It lists the leaders, or in the lobby the last to come."""
        summary = self.summary(now, player_id)
        most = ROWS_FOR_A_PLAYER if summary["you"] and not summary["host"] else ROWS_FOR_A_SCREEN
        shown = self.rows[:most] if self.tournament.round else self.rows[-most:][::-1]
        return {"type": "tournament", **summary, "players": shown}


def _results(round: Round | None) -> list[Result]:
    return rows.select(Result, "round_id = %s", round.id) if round else []


def _time_to_next_round(tournament: Tournament, now: datetime) -> int | None:
    at = tournament.next_round_at if tournament.started_at else tournament.starts_at
    if at is None or tournament.finished_at or tournament.paused_until or tournament.needs:
        return None
    return max((tournament.clock_time(at) - now) // MILLISECOND, 0)

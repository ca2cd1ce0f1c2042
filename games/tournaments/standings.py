"""A tournament with its entries in order, and what anyone may see of it: never a card."""

from datetime import datetime
from typing import Any, NamedTuple

from games.play.models import MILLISECOND
from games.players.models import Player
from games.players.names import HIDDEN_PLAYER
from games.races.models import Seat
from games.tournaments.models import Entry, Round, Tournament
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


class EntryFigures(NamedTuple):
    """A field of these costs a fraction of as many models to read."""

    id: str
    player_id: str | None
    level: int | None
    has_left: bool
    is_removed: bool
    points: int
    wins: int
    reached: int
    place: int | None
    is_out: bool
    trophy: int | None


class ResultFigures(NamedTuple):
    game_id: str | None
    place: int | None
    points: int


def _entry_figures(tournament: Tournament) -> list[EntryFigures]:
    columns = ", ".join(EntryFigures._fields)
    sql = f"SELECT {columns} FROM tournaments_entry WHERE tournament_id = %s ORDER BY joined_at, id"
    return [*map(EntryFigures._make, rows.fetch(sql, tournament.id))]


def _result_figures(round: Round | None) -> dict[str, ResultFigures]:
    """By entry."""
    columns = ", ".join(ResultFigures._fields)
    sql = f"SELECT entry_id, {columns} FROM tournaments_result WHERE round_id = %s"
    return {id: ResultFigures(*rest) for id, *rest in rows.fetch(sql, round.id)} if round else {}


def _row(rank: int, entry: EntryFigures, player: Player | None, last: ResultFigures | None) -> Row:
    mark = player.mark if player and not player.is_hidden else ""
    name = player.api_name if player else HIDDEN_PLAYER  # A guest may just have signed in.
    return {
        "id": entry.id,
        "name": Seat(level=entry.level).name if entry.level else name,
        "guest": mark == "guest",
        "bot": mark == "bot",
        "computer": entry.player_id is None,
        "rank": rank,
        "points": entry.points,
        "gained": last.points if last else None,
        "wins": entry.wins,
        "out": bool(entry.is_out),
        "left": bool(entry.has_left),
        "trophy": entry.trophy,
    }


class Standings:
    """Names are read as they are needed. Once `rows` has been, nothing here makes a query."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, number = tournament, tournament.round
        latest = "tournament_id = %s AND number BETWEEN %s AND %s ORDER BY number DESC"
        rounds = rows.select(Round, latest, tournament.id, number - 1, number)
        self.race_id = rounds[0].race_id if rounds else None
        self._in_play = _result_figures(next((each for each in rounds if not each.is_scored), None))
        self._last = _result_figures(next((each for each in rounds if each.is_scored), None))

        entries = _entry_figures(tournament)
        self._removed = {entry.player_id for entry in entries if entry.is_removed}
        self._ranked = ranked(
            [each for each in entries if not each.is_removed], tournament.is_knockout
        )
        self.entries = [entry for _, entry in self._ranked]
        self._rows: dict[int, Row] = {}
        self._index_of: dict[str | None, int] = {}
        self._winner: int | None = None
        for index, entry in enumerate(self.entries):
            if entry.player_id and not (entry.has_left and entry.player_id in self._index_of):
                self._index_of[entry.player_id] = index
            result = self._last.get(entry.id)
            if self._winner is None and result and result.place == 1 and result.points:
                self._winner = index

    @classmethod
    def load(cls, id: str) -> "Standings":
        return cls(find(id))

    @property
    def rows(self) -> list[Row]:
        """All of them, best first."""
        return self.rows_between(0, len(self.entries))

    def rows_between(self, start: int, stop: int) -> list[Row]:
        wanted = range(max(start, 0), min(stop, len(self.entries)))
        if unread := [index for index in wanted if index not in self._rows]:
            ids = [id for index in unread if (id := self.entries[index].player_id)]
            players = {each.id: each for each in rows.select(Player, f"id {rows.ANY}", ids)}
            for index in unread:
                rank, entry = self._ranked[index]
                player = players.get(entry.player_id or "")
                self._rows[index] = _row(rank, entry, player, self._last.get(entry.id))
        return [self._rows[index] for index in wanted]

    def _row_at(self, index: int | None) -> Row | None:
        return None if index is None else self.rows_between(index, index + 1)[0]

    def row_of(self, player_id: str | None) -> Row | None:
        return self._row_at(self._index_of.get(player_id))

    def game_of(self, player_id: str | None) -> str | None:
        """Their game in the round that is in play."""
        index = self._index_of.get(player_id)
        result = None if index is None else self._in_play.get(self.entries[index].id)
        return result.game_id if result else None

    def summary(self, now: datetime, player_id: str | None = None) -> dict[str, Any]:
        """As one viewer sees it, without the list of players."""
        tournament, index = self.tournament, self._index_of.get(player_id)
        around = [] if index is None else self.rows_between(index - 1, index + 2)
        winner = self._row_at(self._winner)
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
            "round_winner": winner and winner["name"],
            "replay": winner and self._last[winner["id"]].game_id,
            "count": len(self.entries),
            "host": player_id is not None and player_id == tournament.host_id,
            "removed": player_id is not None and player_id in self._removed,
            "you": self.row_of(player_id),
            "around": around,
        }

    def message(self, now: datetime, player_id: str | None = None) -> dict[str, Any]:
        """The socket's `tournament`. It lists the leaders, or in the lobby the last to come."""
        summary = self.summary(now, player_id)
        most = ROWS_FOR_A_PLAYER if summary["you"] and not summary["host"] else ROWS_FOR_A_SCREEN
        if self.tournament.round:
            shown = self.rows_between(0, most)
        else:
            shown = self.rows_between(summary["count"] - most, summary["count"])[::-1]
        return {"type": "tournament", **summary, "players": shown}


def _time_to_next_round(tournament: Tournament, now: datetime) -> int | None:
    at = tournament.next_round_at if tournament.started_at else tournament.starts_at
    if at is None or tournament.finished_at or tournament.paused_until or tournament.needs:
        return None
    return max((tournament.clock_time(at) - now) // MILLISECOND, 0)

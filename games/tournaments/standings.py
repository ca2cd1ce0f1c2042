"""A tournament with its entries in order, and what anyone may see of it: never a card."""

from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from games.live.presence import present
from games.play.models import MILLISECOND
from games.players.models import Player
from games.players.names import HIDDEN_PLAYER
from games.races.models import Seat, computer_name
from games.races.names import told_apart
from games.tournaments.models import Entry, Round, Tournament
from games.tournaments.scoring import ranked
from games.web.refusals import NotFound

NO_SUCH_TOURNAMENT = gettext_noop(
    "There is no tournament at this link. Check that all of it was copied. "
    "One that nobody played is not kept."
)
# How many rows a socket is sent, so that its traffic does not grow with the field.
ROWS_FOR_A_PLAYER = 10
ROWS_FOR_A_SCREEN = 60
PRESENT_FOR = timedelta(seconds=10)  # Time for a slow phone to load its next page.

Row = dict[str, Any]


def find(id: str, lock: bool = False) -> Tournament:
    stored = Tournament.objects.select_for_update(no_key=True) if lock else Tournament.objects
    if tournament := stored.filter(id=id).first():
        return tournament
    raise NotFound(gettext(NO_SUCH_TOURNAMENT))


def entries_of(tournament: Tournament) -> QuerySet[Entry]:
    """All but those that have been removed."""
    return tournament.entries.filter(is_removed=False)


def present_at(tournament: Tournament, now: datetime) -> set[str]:
    """The ids of the players who have its socket open, whether or not they have joined."""
    return set(present(tournament.id, now - PRESENT_FOR))


def count_players(tournament: Tournament) -> int:
    """Without the computer rivals."""
    return entries_of(tournament).filter(level=None).count()


# A field is read as named tuples, which cost a fraction of as many models.
_OF_AN_ENTRY = "id player_id level has_left is_removed points wins reached place is_out trophy"
_OF_A_PLAYER = "name", "chosen_name", "is_guest", "is_bot", "is_hidden"


def _placings(round: Round | None) -> dict[str, Any]:
    """By entry."""
    fields = "entry_id", "game_id", "seat", "place", "points"
    read = round.results.values_list(*fields, named=True) if round else []
    return {placing.entry_id: placing for placing in read}


@lru_cache(maxsize=4096)
def _name_and_mark(level: int | None, *fields: Any) -> tuple[str, str]:
    if level:
        return Seat(level=level).api_name, ""
    player = Player(**dict(zip(_OF_A_PLAYER, fields, strict=True)))
    return player.api_name, "" if player.is_hidden else player.mark


def shown_name(row: Row) -> str:
    """A row is in English, since it goes to every reader. This is its name for a page."""
    if row["level"]:
        return computer_name(row["level"])
    is_hidden = row["name"].rstrip(" 0123456789") == HIDDEN_PLAYER
    return str(
        row["name"].replace(HIDDEN_PLAYER, gettext(HIDDEN_PLAYER)) if is_hidden else row["name"]
    )


def _row(rank: int, entry: Any, name: str, mark: str, last: Any) -> Row:
    return {
        "id": entry.id,
        "name": name,
        "guest": mark == "guest",
        "bot": mark == "bot",
        "level": entry.level,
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
    """Once made, it makes no query. `entries` and `rows` are best first."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        rounds = list(tournament.dealt_rounds.order_by("-number")[:2]) if tournament.round else []
        self.race_id = rounds[0].race_id if rounds else None
        self._in_play = _placings(next((each for each in rounds if not each.is_scored), None))
        self._last = _placings(next((each for each in rounds if each.is_scored), None))

        fields = *_OF_AN_ENTRY.split(), *(f"player__{name}" for name in _OF_A_PLAYER)
        read = tournament.entries.order_by("joined_at", "id").values_list(*fields, named=True)
        self._removed = {entry.player_id for entry in read if entry.is_removed}
        entries = [entry for entry in read if not entry.is_removed]
        named = [_name_and_mark(entry.level, *entry[-len(_OF_A_PLAYER) :]) for entry in entries]
        shown = zip(entries, told_apart(named), named, strict=True)
        names = {entry.id: (name, mark) for entry, name, (_, mark) in shown}
        best_first = ranked(entries, tournament.is_knockout)
        self.entries = [entry for _, entry in best_first]
        self.rows = [_row(rank, e, *names[e.id], self._last.get(e.id)) for rank, e in best_first]
        self.away: set[str] = set()  # The entries that a knockout's start would put out.
        if tournament.is_knockout and tournament.phase == "lobby":
            here = present_at(tournament, timezone.now())
            self.away = {entry.id for entry in entries if entry.player_id not in here}
        for row in self.rows:
            row["away"] = row["id"] in self.away
        self._index_of: dict[str | None, int] = {}
        self._winner: Row | None = None
        for index, entry in enumerate(self.entries):
            if entry.player_id and not (entry.has_left and entry.player_id in self._index_of):
                self._index_of[entry.player_id] = index
            placing = self._last.get(entry.id)
            if not self._winner and placing and placing.place == 1 and placing.points:
                self._winner = self.rows[index]

    @property
    def winning_seat(self) -> int | None:
        """In the race of the last finished round."""
        return self._last[self._winner["id"]].seat if self._winner else None

    @classmethod
    def load(cls, id: str) -> "Standings":
        return cls(find(id))

    def row_of(self, player_id: str | None) -> Row | None:
        return self.rows[self._index_of[player_id]] if player_id in self._index_of else None

    def game_of(self, player_id: str | None) -> str | None:
        """Their game in the round that is in play."""
        index = self._index_of.get(player_id)
        placing = None if index is None else self._in_play.get(self.entries[index].id)
        return placing.game_id if placing else None

    def summary(self, now: datetime, player_id: str | None = None) -> dict[str, Any]:
        """As one viewer sees it, without the list of players."""
        tournament, index = self.tournament, self._index_of.get(player_id)
        around = [] if index is None else self.rows[max(index - 1, 0) : index + 2]
        winner = self._winner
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
            "away": len(self.away),
            "host": player_id is not None and player_id == tournament.host_id,
            "removed": player_id is not None and player_id in self._removed,
            "you": self.row_of(player_id),
            "around": around,
        }

    def message(self, now: datetime, player_id: str | None = None) -> dict[str, Any]:
        """The socket's `tournament`. It lists the leaders, or in the lobby the last to come."""
        summary = self.summary(now, player_id)
        most = ROWS_FOR_A_PLAYER if summary["you"] and not summary["host"] else ROWS_FOR_A_SCREEN
        shown = self.rows[:most] if self.tournament.round else self.rows[::-1][:most]
        return {"type": "tournament", **summary, "players": shown}


def _time_to_next_round(tournament: Tournament, now: datetime) -> int | None:
    at = tournament.next_round_at if tournament.started_at else tournament.starts_at
    if at is None or tournament.finished_at or tournament.paused_until or tournament.needs:
        return None
    return max((tournament.clock_time(at) - now) // MILLISECOND, 0)

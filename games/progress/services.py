"""Reading a player's progress. No query here reads more as their history grows."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from games.cards.engine.rules import VARIANTS, Rules
from games.daily.days import first_open_day
from games.play.models import Game
from games.players.models import Player
from games.progress.badges import BADGES, Badge
from games.progress.models import StreakTotal, Summary
from games.progress.summaries import summaries_of
from games.races.models import Rating
from games.web import rows
from games.web.refusals import NotFound

CHARTED_RACES = 50
COMPARED = 200  # Of each player's latest races, and of their latest dailies.

_TIMED = "FROM progress_summary WHERE player_id = t.player_id AND variant = t.variant AND timed"
_TALLIES = f"""
    SELECT variant, sum(played), sum(won), (SELECT min(ms) {_TIMED}), (SELECT min(moves) {_TIMED})
    FROM progress_monthtotal t WHERE player_id = %s GROUP BY player_id, variant
"""


@dataclass(frozen=True)
class Tally:
    """A player at one game."""

    rules: Rules
    played: int
    won: int
    best_ms: int | None
    fewest_moves: int | None
    rating: Rating | None


@dataclass(frozen=True)
class Profile:
    player: Player
    tallies: list[Tally]
    streak: int
    longest_streak: int
    badges: list[Badge]

    @property
    def played(self) -> int:
        return sum(tally.played for tally in self.tallies)

    @property
    def won(self) -> int:
        return sum(tally.won for tally in self.tallies)


class Record(NamedTuple):
    """The visitor's, against the player."""

    won: int
    tied: int
    lost: int


class Bests(NamedTuple):
    time: Summary | None
    moves: Summary | None


class News(NamedTuple):
    """What one result adds to its player's progress."""

    is_first: bool  # Their first win that can be a best.
    ms_saved: int  # On their best time, or 0.
    moves_saved: int
    badges: list[Badge]


def visible_player(id: str, visitor: Player | None) -> Player:
    """A guest's progress, or a hidden player's, is open to that player alone."""
    if visitor and visitor.id == id:
        return visitor
    if player := rows.first(Player, "id = %s AND is_active AND NOT is_guest AND NOT is_hidden", id):
        return player
    raise NotFound("There is no public profile at this link.")


def profile_of(player: Player, is_own: bool, now: datetime) -> Profile:
    """A result that is held or struck off counts only for the streak that its player sees."""
    total = rows.first(StreakTotal, "player_id = %s AND public = %s", player.id, not is_own)
    first_open = first_open_day(now)
    latest = total.latest if total else []
    alive = [length for length, win_by in latest if date.fromisoformat(win_by) >= first_open]
    earned = badge_counts(player.id)
    return Profile(
        player,
        tallies_of(player),
        streak=max(alive, default=0),
        longest_streak=total.longest if total else 0,
        badges=[badge for badge in BADGES if badge.id in earned],
    )


def tallies_of(player: Player) -> list[Tally]:
    """For the games that they have played."""
    ratings = {each.variant: each for each in rows.select(Rating, "player_id = %s", player.id)}
    tallies = {
        variant: Tally(VARIANTS[variant], played, won, ms, moves, ratings.get(variant))
        for variant, played, won, ms, moves in rows.fetch(_TALLIES, player.id)
    }
    return [tallies[variant] for variant in VARIANTS if variant in tallies]


def badge_counts(player_id: str) -> dict[str, int]:
    sql = "SELECT badge, games FROM progress_badgetotal WHERE player_id = %s"
    return dict(rows.fetch(sql, player_id))


def bests_of(player_id: str, rules: Rules, but_for: str = "") -> Bests:
    """`but_for` is the id of a game to leave out."""
    timed = "player_id = %s AND variant = %s AND timed AND game_id <> %s ORDER BY"
    return Bests(
        rows.first(Summary, f"{timed} ms LIMIT 1", player_id, rules.id, but_for),
        rows.first(Summary, f"{timed} moves LIMIT 1", player_id, rules.id, but_for),
    )


def ratings_of(player: Player, rules: Rules) -> list[int]:
    """Their rating before their latest rated races, and after each. Empty if there was none."""
    sql = f"""
        SELECT rating_before, rating_after FROM progress_summary
        WHERE player_id = %s AND variant = %s AND rating_after IS NOT NULL
        ORDER BY created_at DESC LIMIT {CHARTED_RACES}
    """
    races = rows.fetch(sql, player.id, rules.id)[::-1]
    return [races[0][0], *(after for _, after in races)] if races else []


def records_between(visitor: Player, player: Player) -> dict[str, Record]:
    def latest(columns: str, which: str, order: str) -> list[list[Any]]:
        where = f"player_id = %s AND {which} IS NOT NULL AND public ORDER BY {order} DESC"
        sql = f"SELECT {columns} FROM progress_summary WHERE {where} LIMIT {COMPARED}"
        return [rows.fetch(sql, who.id) for who in (visitor, player)]

    races = map(dict, latest("race, place", "place", "created_at"))
    dailies = (
        {row[:2]: row[2:] for row in results}
        for results in latest("day, variant, -score, ms, moves", "day", "day")
    )
    return {"Races": _record(*races), "Dailies": _record(*dailies)}


def _record(mine: Mapping[Any, Any], theirs: Mapping[Any, Any]) -> Record:
    """From two players' places, of which the least is best, in whatever both took part in."""
    pairs = [(mine[met], theirs[met]) for met in mine.keys() & theirs.keys()]
    won, lost = sum(a < b for a, b in pairs), sum(a > b for a, b in pairs)
    return Record(won, len(pairs) - won - lost, lost)


def news_of(game: Game) -> News | None:
    """It is the same before and after the updater has counted the game."""
    summary = rows.first(Summary, "game_id = %s", game.id)
    if not summary or (summary.race and not summary.place):
        summary = next(iter(summaries_of([game.id])), None)
    if not summary or not (summary.timed or summary.badges):
        return None
    others = """
        SELECT badge, games, (SELECT badges FROM progress_summary WHERE game_id = %s)
        FROM progress_badgetotal WHERE player_id = %s
    """
    had = {
        badge
        for badge, games, own in rows.fetch(others, game.id, game.player_id)
        if games > (badge in (own or "").split())
    }
    badges = [badge for badge in BADGES if badge.id in {*summary.badges.split()} - had]
    time, moves = bests_of(game.player_id, game.rules, game.id) if summary.timed else (None, None)
    news = News(
        is_first=summary.timed and not time,
        ms_saved=max(0, time.ms - summary.ms) if time else 0,
        moves_saved=max(0, moves.moves - summary.moves) if moves else 0,
        badges=badges,
    )
    return news if any(news) else None

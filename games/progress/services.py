"""Reading a player's progress. It reads totals, so that a long history costs no more."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery, Sum
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop

from games.cards.engine.rules import VARIANTS, Rules
from games.daily.days import DAY
from games.daily.streaks import streak_of
from games.leaderboards.services import is_public, public_streaks
from games.play.models import Game
from games.players.models import Player
from games.progress.badges import BADGES, Badge
from games.progress.models import BadgeTotal, MonthTotal, Summary
from games.progress.summaries import FINISHED, summaries_of
from games.progress.updates import totals
from games.races.models import Rating
from games.web.calendars import Day, Month, month_around
from games.web.refusals import NotFound

CHARTED_RACES = 50
COMPARED = 200  # Of each player's latest races, and of their latest dailies.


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
    shown = Player.objects.filter(is_active=True, is_guest=False, is_hidden=False)
    if player := shown.filter(id=id).first():
        return player
    raise NotFound(gettext("There is no public profile at this link."))


def profile_of(player: Player, is_own: bool, now: datetime) -> Profile:
    """A result that is held or struck off counts only for the streak that its player sees."""
    withheld = Summary.objects.filter(player=player, kind="daily", won=True, public=False)
    # The boards have it, unless they leave out the player or a win. Working it out reads them all.
    is_private = is_own and (not is_public(player) or withheld.exists())
    own = streak_of(player, now) if is_private else None
    current, longest = (own.current, own.longest) if own else public_streaks(player, now)
    earned = badge_counts(player.id)
    badges = [badge for badge in BADGES if badge.id in earned]
    return Profile(player, tallies_of(player), current, longest, badges)


def tallies_of(player: Player) -> list[Tally]:
    """For the games that they have played."""
    ratings = {rating.variant: rating for rating in player.ratings.all()}
    timed = Summary.objects.filter(player=player, variant=OuterRef("variant"), timed=True)
    found = (
        MonthTotal.objects.filter(player=player)
        .values_list("variant")
        .annotate(Sum("played"), Sum("won"))
        .annotate(best=Subquery(timed.order_by("ms").values("ms")[:1]))
        .annotate(fewest=Subquery(timed.order_by("moves").values("moves")[:1]))
    )
    tallies = {
        variant: Tally(VARIANTS[variant], played, won, ms, moves, ratings.get(variant))
        for variant, played, won, ms, moves in found
    }
    return [tallies[variant] for variant in VARIANTS if variant in tallies]


def badge_counts(player_id: str) -> dict[str, int]:
    return dict(BadgeTotal.objects.filter(player=player_id).values_list("badge", "games"))


def bests_of(player_id: str, rules: Rules, before: Game | None = None) -> Bests:
    """With `before`, of the other games that had begun by its end."""
    others = Summary.objects.filter(player=player_id, variant=rules.id, timed=True)
    if before:
        others = others.filter(created_at__lte=before.ended_at).exclude(game=before)
    time = others.order_by("ms").first()
    return Bests(time, time and others.order_by("moves").first())


def ratings_of(player: Player, rules: Rules) -> list[int]:
    """Their rating before their latest rated races, and after each. Empty if there was none."""
    rated = Summary.objects.filter(player=player, variant=rules.id, rating_after__isnull=False)
    latest: Any = rated.order_by("-created_at").values_list("rating_before", "rating_after")
    races = [*latest[:CHARTED_RACES]][::-1]
    return [races[0][0], *(after for _, after in races)] if races else []


def month_of(player: Player, is_own: bool, day: date, today: date) -> Month:
    """Their ranked dailies, in every game. A day leads to a game that was won, if any was."""
    first, last = month_around(day)
    dailies = Summary.objects.filter(player=player, day__isnull=False)
    shown = dailies if is_own else dailies.filter(public=True)
    by_day: dict[Any, dict[str, bool]] = defaultdict(dict)
    for each in shown.filter(day__range=(first, last)).values("day", "variant", "won"):
        by_day[each["day"]][each["variant"]] = each["won"]

    def linked(day: date, won: dict[str, bool]) -> Day:
        variant = max((id for id in VARIANTS if id in won), key=won.__getitem__)
        state, note = "won" if won[variant] else "played", f"{sum(won.values())}/{len(won)}"
        spoken = gettext("won %(share)s") % {"share": note}
        return Day(reverse("daily:day", args=[variant, day]), state, note, spoken)

    return Month(
        first,
        {day: linked(day, won) for day, won in by_day.items()},
        earlier=first - DAY if shown.filter(day__lt=first).exists() else None,
        later=last + DAY if last < today else None,
    )


def records_between(visitor: Player, player: Player) -> dict[str, Record]:
    def races(who: Player) -> dict[Any, Any]:
        placed = Summary.objects.filter(player=who, public=True, place__isnull=False)
        return dict(placed.order_by("-created_at").values_list("race", "place")[:COMPARED])

    def dailies(who: Player) -> dict[Any, Any]:
        played = Summary.objects.filter(player=who, public=True, day__isnull=False)
        found = played.order_by("-day").values_list("day", "variant", "score", "ms", "moves")
        return {(day, id): (-score, ms, moves) for day, id, score, ms, moves in found[:COMPARED]}

    return {
        gettext_noop("Races"): _record(races(visitor), races(player)),
        gettext_noop("Dailies"): _record(dailies(visitor), dailies(player)),
    }


def _record(mine: Mapping[Any, Any], theirs: Mapping[Any, Any]) -> Record:
    """From two players' places, of which the least is best, in whatever both took part in."""
    pairs = [(mine[met], theirs[met]) for met in mine.keys() & theirs.keys()]
    won, lost = sum(a < b for a, b in pairs), sum(a > b for a, b in pairs)
    return Record(won, len(pairs) - won - lost, lost)


def news_of(game: Game) -> News | None:
    """It is the same before and after the updater has counted the game."""
    summary = counted = Summary.objects.filter(game=game).first()
    if not summary or summary.score != game.score or (summary.race and not summary.place):
        summary = next(iter(summaries_of([game.id])), None)
    if not summary or not (summary.timed or summary.badges):
        return None
    own = counted.badges.split() if counted else []
    counts = badge_counts(game.player_id) if summary.badges else {}
    had = {badge for badge, games in counts.items() if games > (badge in own)}
    badges = [badge for badge in BADGES if badge.id in {*summary.badges.split()} - had]
    time, moves = bests_of(game.player_id, game.rules, game) if summary.timed else (None, None)
    news = News(
        is_first=summary.timed and not time,
        ms_saved=max(0, time.ms - summary.ms) if time else 0,
        moves_saved=max(0, moves.moves - summary.moves) if moves else 0,
        badges=badges,
    )
    return news if any(news) and not _has_uncounted_games(game) else None


def _has_uncounted_games(game: Game) -> bool:
    """As just after an upgrade or a sign-in, when an earlier game may have done better."""
    waiting = Game.objects.filter(FINISHED, id__in=totals.stale.values("key")).exclude(id=game.id)
    return waiting.filter(player=game.player_id).exists()

"""A round is a race that a higher app deals to a whole field at once, and shows on its own pages.

That app has a mode whose games these are, and hears of the finish through `after_race`.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import transaction

from games.cards.engine.rules import Rules
from games.deals.rivals import take_unseen
from games.deals.services import NoDealYet, take
from games.play.endings import end_game
from games.players.models import Player
from games.races.models import MOST_RACERS, Race, Seat
from games.races.roster import Roster
from games.races.services.lifecycle import COUNTDOWN, lock_race, open_race
from games.races.services.seating import seat_computer, seat_players

LAST_MINUTE_MS = 60_000


@transaction.atomic
def open_round(
    rules: Rules,
    players: Sequence[Player],
    now: datetime,
    *,
    minutes: int,
    mode: str,
    home: str,
    levels: Sequence[int] = (),
    countdown: timedelta = COUNTDOWN,
    allows_undo: bool = True,
) -> Roster:
    """Seats the players, and a computer at each of `levels`, and starts the countdown.

    `mode` is that of the games, and so decides their table's page. `home` is the path of the page
    on which the round is watched.
    """
    assert 0 < len(players) <= MOST_RACERS
    if not (deal := take_unseen(rules) if levels else take(rules)):
        raise NoDealYet(rules)
    with open_race(
        rules,
        Race.Kind.ROUND,
        now,
        deal=deal,
        size=len(players) + len(levels),
        minutes=minutes,
        allows_undo=allows_undo,
        after_half_ms=LAST_MINUTE_MS,
        home=home,
        starts_at=now + countdown,
    ) as roster:
        seat_players(roster, players, mode)
        for level in levels:
            seat_computer(roster, level)
    return roster


def end_round(race_id: str, now: datetime) -> None:
    """Finishes it as it stands."""
    with lock_race(race_id, now) as roster:
        race = roster.race
        if race.finished_at is None:
            race.closes_ms = min(max(race.clock_ms(now), 0), race.limit_ms)  # For the computers.
            _stop(roster.racers, now)


def withdraw(race_id: str, player_id: str, now: datetime) -> None:
    """Ends a racer's game. Their score stands."""
    with lock_race(race_id, now) as roster:
        _stop([seat for seat in roster.racers if seat.player_id == player_id], now)


def expel(race_id: str, game_ids: Collection[str | None], now: datetime) -> None:
    """Ends these games and takes their seats away, so that they have no name or place in it."""
    with lock_race(race_id, now) as roster:
        gone = [seat for seat in roster.racers if seat.game_id in game_ids]
        if roster.race.finished_at is None:
            _stop(gone, now)
            roster.seats = [seat for seat in roster.seats if seat not in gone]
            roster.race.size = len(roster.seats)
            Seat.objects.filter(id__in=[seat.id for seat in gone]).delete()


def _stop(seats: list[Seat], now: datetime) -> None:
    for seat in seats:
        assert seat.game is not None
        if not seat.game.is_over(now):
            seat.cut_off = Seat.CutOff.STOPPED
        end_game(seat.game, now)

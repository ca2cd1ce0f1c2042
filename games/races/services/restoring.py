"""The operator's word that a win held for its pace was fair."""

from datetime import datetime

from games.play.services import change_game
from games.races.models import Seat
from games.races.services.lifecycle import after_race, lock_race
from games.races.services.rating import rate


def restore_win(seat: Seat, now: datetime) -> None:
    """A race that only this kept unrated is rated now, on its players' present ratings."""
    with lock_race(seat.race_id, now) as roster:
        race = roster.race
        for game in roster.games:
            if game.id == seat.game_id:
                change_game(game, held=False, follow_up_due=True)  # So that it is counted again.
        if race.rating_withheld and not any(game.held for game in roster.games):
            race.rated, race.rating_withheld = True, False
            rate(race, roster.seats, now)
            after_race(race, roster.seats)
        elif race.is_round and race.has_result:
            after_race(race, roster.seats)

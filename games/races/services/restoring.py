"""The operator's word that a win held for its pace was fair."""

from datetime import datetime

from games.play.models import Game
from games.races.models import Seat
from games.races.services.rating import rate
from games.races.services.settling import changing


def restore_win(seat: Seat, now: datetime) -> None:
    """A race that only this kept unrated is rated now, on its players' present ratings."""
    with changing(seat.race_id, now) as race:
        Game.objects.filter(seat=seat).update(held=False)
        if race.rating_withheld and not race.seats.filter(game__held=True).exists():
            race.rated, race.rating_withheld = True, False
            seats = list(race.seats.select_for_update(no_key=True).order_by("id"))
            rate(race, seats, now)
            Seat.objects.bulk_update(seats, ["rating_before", "rating_after"])

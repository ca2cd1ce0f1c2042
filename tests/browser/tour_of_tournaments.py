"""The pages of tournaments and big screens, for tour.py."""

from datetime import timedelta

from django.utils import timezone

from games.races.models import Seat
from games.tournaments.services import hosting
from tests.races import racing
from tests.tournaments import playing


def pages(me, others):
    path = playing.scheduled(minute=(timezone.now().minute + 30) % 60).get_absolute_url()
    yield from ("/tournaments", "/tournaments/new", path)

    players = [me, *others]
    tournament = playing.opened(*players, host=me, name="W" * 40)
    path = tournament.get_absolute_url()
    yield from (path, f"{path}/screen", f"{path}/players")

    playing.present(tournament, *players)
    hosting.start(tournament.id, me, timezone.now())
    Seat.objects.update(heard_at=timezone.now() + timedelta(hours=1))  # Nobody goes offline.
    seats = playing.seats(tournament)
    yield seats[me.name].game.get_absolute_url()
    for count, player in enumerate(players[:3]):
        racing.play(seats[player.name], 3 - count)
    racing.resign(seats[me.name])
    yield path
    hosting.end(tournament.id, me, timezone.now())
    yield path

    racing.stock()
    yield f"/races/{racing.room(me, size=8)[0].race_id}/screen"

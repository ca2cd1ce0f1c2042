"""Plain SQL gives and stores just what the ORM does, so a change in Django shows here."""

import pytest
from django.utils import timezone

from games.deals.models import Deal
from games.play.models import Game
from games.players.models import Player
from games.races.models import Race, Seat
from games.web import rows
from tests.races import racing

pytestmark = pytest.mark.django_db


def contents(row):
    return vars(row) | {"_state": (row._state.adding, row._state.db, row._state.fields_cache)}


@pytest.mark.parametrize("model", [Deal, Game, Player, Race, Seat])
def test_a_row_is_read_as_the_orm_reads_it(model):
    racing.play(racing.quick()[0], 4)
    expected = list(model.objects.order_by("id"))
    found = rows.select(model, f"id {rows.ANY} ORDER BY id", [row.id for row in expected])
    assert [*map(contents, found)] == [*map(contents, expected)] != []


def test_only_the_fields_that_changed_are_stored():
    race = racing.race_of(racing.started()[0])
    before, now = vars(race).copy(), timezone.now()
    race.resumes_at, race.pauses_ms = now, [12]
    Race.objects.update(minutes=9)
    rows.update(race, rows.changed_fields(race, before))
    assert Race.objects.values_list("resumes_at", "pauses_ms", "minutes").get() == (now, [12], 9)


def test_rows_that_change_alike_are_stored_by_one_call(django_assert_num_queries):
    seats, now = racing.started(4), timezone.now()
    for rank, seat in enumerate(seats, 1):
        seat.rank, seat.heard_at = rank, now
    names = ["rank"], ["heard_at"], ["rank"], []
    with django_assert_num_queries(2):
        rows.update_each(zip(seats, names, strict=True))
    assert racing.ranks(*seats) == [1, None, 3, None]
    assert list(Seat.objects.filter(heard_at=now)) == [seats[1]]

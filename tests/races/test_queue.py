from datetime import timedelta

import pytest
from django.utils import timezone

from games.cards.engine.rules import STEVE, STEWART
from games.live.models import KEPT
from games.live.presence import renew
from games.races.models import Race, Rating, Ticket
from games.races.services.queueing import enqueue, forget_absentees, pair_everyone
from tests import make
from tests.races import racing

pytestmark = pytest.mark.usefixtures("clock")


def rated(value):
    player = make.player()
    Rating.objects.create(player=player, variant="stewart", mu=value, sigma=100, value=value)
    return player


def test_players_far_apart_are_paired_only_after_a_wait(clock):
    tickets = [enqueue(rated(value), STEWART, timezone.now()) for value in (1200, 1700)]
    for races in 0, 1:
        clock.shift(4)
        renew(tickets, timezone.now())
        pair_everyone(timezone.now())
        assert Race.objects.count() == races


def test_nobody_is_paired_with_themselves_or_across_games():
    player = make.player()
    enqueue(player, STEWART, timezone.now())
    enqueue(player, STEWART, timezone.now())
    enqueue(make.player(), STEVE, timezone.now())
    assert not Race.objects.exists()


def test_the_ticket_of_a_killed_process_is_passed_over_and_then_forgotten(clock):
    enqueue(make.player(), STEWART, timezone.now())
    clock.shift(7)
    enqueue(make.player(), STEWART, timezone.now())
    assert not Race.objects.exists()
    clock.shift(KEPT + timedelta(seconds=1))
    forget_absentees(timezone.now())
    assert not Ticket.objects.exists()


def test_someone_who_dropped_as_they_were_paired_gets_the_same_seat():
    seat, _ = racing.paired(make.player(), make.player())
    assert enqueue(seat.player, STEWART, timezone.now()).seat == seat


def test_a_pairing_that_one_side_never_comes_to_expires(clock):
    racing.stock()
    seat, _ = racing.paired(make.player(), make.player())
    racing.ready(seat)
    racing.run_clock(clock, 30)
    assert racing.race_of(seat).aborted == "expired"


def test_a_pairing_that_waits_for_a_deal_does_not_expire(clock):
    seats = racing.paired(make.player(), make.player())
    sockets = racing.ready(*seats)
    for seconds in range(0, 64, 2):
        racing.stock(seconds == 60)
        renew(sockets, timezone.now())
        racing.run_clock(clock, 2)
    assert racing.status(seats[0]) == "countdown"

"""Before the start: seats, readiness, rooms and expiry."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.cards.engine.rules import STEVE, STEWART
from games.live.presence import renew
from games.play.models import Game
from games.players.admin import set_hidden
from games.players.services import on_merge
from games.races.models import Race, Seat
from games.races.roster import Roster
from games.races.services import rematches, rooms, seating
from games.races.services.lifecycle import advance_due_races
from games.web.refusals import Conflict, Forbidden, NotFound, TryLater
from tests import make
from tests.races import racing
from tests.races.racing import race_of, ready, room, run_clock, status, stock

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def pair():
    stock()
    return room(make.player(), make.player())


def test_the_countdown_takes_three_seconds_and_the_deal_stays_sealed(pair, clock):
    ready(*pair)
    assert status(pair[0]) == "countdown"
    clock.shift(3)
    assert status(pair[0]) == "playing"
    deal = race_of(pair[0]).deal
    assert (deal.in_pool, deal.opens_at) == (False, None)
    assert {(g.deal, g.opens_at) for g in Game.objects.all()} == {(deal, timezone.now())}


@pytest.mark.parametrize(("rules", "minutes"), [(STEWART, 5), (STEVE, 15)])
def test_the_usual_limit_follows_the_decks(rules, minutes):
    assert race_of(rooms.open_room(make.player(), rules, timezone.now())).minutes == minutes


def test_the_countdown_waits_for_a_host_who_has_switched_away(pair):
    host, friend = pair
    (tab,) = ready(host)
    seating.withdraw_ready(tab, timezone.now())
    ready(friend)
    assert status(host) == "waiting"
    ready(host)
    assert status(host) == "countdown"


def test_readiness_that_nobody_renews_starts_nothing_and_then_lapses(pair, clock):
    ready(pair[0])
    clock.shift(1)
    alive = ready(pair[1])
    for _ in range(3):
        renew(alive, timezone.now())
        run_clock(clock, 2)
        assert status(pair[0]) == "waiting"
    assert [seat.ready for seat in Seat.objects.order_by("number")] == [False, True]


def test_a_socket_in_another_process_confirms_its_readiness(pair, clock):
    elsewhere = ready(pair[0])
    clock.shift(1)
    ready(pair[1])
    assert status(pair[0]) == "waiting"
    seating.declare_ready(elsewhere, timezone.now())
    assert status(pair[0]) == "countdown"


def test_with_a_dry_pool_the_countdown_waits_for_a_deal(clock):
    seats = room(make.player(), make.player())
    sockets = ready(*seats)
    assert (status(seats[0]), seats[0].game.deal) == ("waiting", None)
    (deal,) = stock()
    run_clock(clock, 2)
    seating.declare_ready(sockets, timezone.now())
    assert status(seats[0]) == "countdown"
    assert {game.deal for game in Game.objects.all()} == {deal}


def test_an_abandoned_room_expires_but_not_while_anyone_is_there(pair, clock):
    clock.shift(timedelta(minutes=50))
    renew(pair[:1], timezone.now())
    clock.shift(timedelta(minutes=50))
    advance_due_races(timezone.now())
    assert status(pair[0]) == "waiting"
    clock.shift(timedelta(minutes=11))
    advance_due_races(timezone.now())
    assert race_of(pair[0]).aborted == "expired"
    assert not Game.objects.filter(ended_at=None).exists()
    with pytest.raises(Conflict, match="expired"):
        seating.join(pair[0].race_id, make.player(), timezone.now())


def test_leaving_frees_the_seat_and_the_last_to_leave_calls_the_race_off(pair):
    racing.resign(pair[1])
    newcomer = seating.join(pair[0].race_id, make.player(), timezone.now())
    racing.resign(pair[0])
    assert status(newcomer) == "waiting"
    racing.resign(newcomer)
    assert race_of(newcomer).aborted == "left"


def test_only_the_host_may_start_with_the_seats_that_are_filled():
    stock()
    (host,) = room(make.player(), size=8)
    with pytest.raises(Conflict, match="two players"):
        rooms.start_as_filled(host.race_id, host.player, timezone.now())
    friend = seating.join(host.race_id, make.player(), timezone.now())
    ready(host, friend)
    with pytest.raises(Forbidden):
        rooms.start_as_filled(host.race_id, friend.player, timezone.now())
    assert status(host) == "waiting"
    rooms.start_as_filled(host.race_id, host.player, timezone.now())
    assert status(host) == "countdown"


def test_the_host_may_free_only_a_seat_that_is_not_ready():
    host, here, gone = room(make.player(), make.player(), make.player())
    ready(here)
    with pytest.raises(Forbidden):
        rooms.free_seat(host.race_id, here.player, gone.number, timezone.now())
    with pytest.raises(Conflict):
        rooms.free_seat(host.race_id, host.player, here.number, timezone.now())
    rooms.free_seat(host.race_id, host.player, gone.number, timezone.now())
    assert set(Seat.objects.all()) == {host, here}


def test_a_code_is_found_however_it_is_typed(pair):
    race = race_of(pair[0])
    typed = f" {race.code[:3].lower()} -{race.code[3:]}\n"
    assert rooms.find_room(typed, "here", timezone.now()) == race


@pytest.mark.parametrize("typed", ["", "BBBBBB", "\0", "\ud800", "B" * 5000])
def test_any_other_code_finds_nothing(typed):
    racing.paired(make.player(), make.player())  # A quick race's code is empty.
    with pytest.raises(NotFound):
        rooms.find_room(typed, "here", timezone.now())


def test_guessing_codes_and_opening_races_are_limited(pair, monkeypatch):
    monkeypatch.setitem(vars(rooms.CODE_TRIES), "most", 1)
    monkeypatch.setitem(vars(seating.NEW_RACES), "most", 1)
    with pytest.raises(NotFound):
        rooms.find_room("BBBBBB", "here", timezone.now())
    with pytest.raises(TryLater):
        rooms.find_room(race_of(pair[0]).code, "here", timezone.now())
    room(pair[1].player, size=2)
    with pytest.raises(TryLater):
        room(pair[1].player, size=2)
    assert Race.objects.count() == 2


def sign_in(guest, account):
    with racing.committing():
        on_merge(guest, account)
        guest.delete()


def test_a_guest_who_signs_in_keeps_their_seat():
    guest, account = make.guest(), make.player()
    seat, _ = room(guest, make.player())
    sign_in(guest, account)
    assert seating.join(seat.race_id, account, timezone.now()) == seat


def test_a_guest_and_their_account_do_not_wait_in_two_seats():
    guest, account = make.guest(), make.player()
    kept, _ = room(account, guest)
    sign_in(guest, account)
    assert list(Seat.objects.all()) == [kept]


def test_a_guest_and_their_account_already_racing_both_finish_unrated():
    guest, account = make.guest(), make.player()
    first, second = racing.quick(guest, account)
    sign_in(guest, account)
    racing.play(second, 1)
    racing.play(first, 4)
    assert racing.ranks(first, second) == [1, 2]
    assert not account.ratings.exists()


def test_the_next_is_host_once_the_host_has_been_gone_for_two_minutes(clock):
    stock()
    host, _, friend = room(make.player(), make.player(), make.player(), size=4)
    sockets, hosts = ready(friend), []
    for _ in range(21):
        clock.shift(6)
        renew(sockets, timezone.now())
        advance_due_races(timezone.now())
        hosts.append(Roster.load(host.race_id, timezone.now()).summary()["host"])
    assert hosts == [1] * 19 + [3] * 2
    rooms.free_seat(host.race_id, friend.player, host.number, timezone.now())
    assert not Seat.objects.filter(id=host.id).exists()


def test_a_name_that_is_hidden_in_mid_race_is_announced_as_hidden():
    ann, _ = racing.started()
    version = race_of(ann).version
    with racing.committing():
        set_hidden([ann.player], True)
    event = Roster.load(ann.race_id, timezone.now()).event()
    assert (event["version"], event["summary"]["players"][0]["name"]) == (version + 1, "A player")


def test_another_pairs_rematch_is_watched_and_not_joined(client):
    ann, bob = racing.started()
    racing.play(ann, 4)
    path = rematches.rematch(ann.race_id, ann.player, timezone.now()).race.get_absolute_url()
    for visitor, is_invited in (make.player(), False), (bob.player, True):
        client.force_login(visitor)
        assert ("Join the race" in client.get(path).text) == is_invited

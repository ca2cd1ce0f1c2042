"""How races end, with nobody connected."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts.deletion import delete_account
from games.cards.engine.moves import parse_move
from games.play.endings import follow_up_missed
from games.play.models import Game
from games.players.services import save_account
from games.races.models import Rating, Seat
from games.races.services import rematches, seating
from games.races.services.lifecycle import advance
from games.races.services.restoring import restore_win
from games.web.refusals import Conflict, Forbidden
from tests import make
from tests.positions import ending
from tests.races import racing
from tests.races.racing import (
    committing,
    play,
    quick,
    race_of,
    ranks,
    resign,
    run_clock,
    started,
    status,
)

pytestmark = pytest.mark.usefixtures("clock")


def has_ended(seat):
    return Game.objects.get(id=seat.game_id).ended_at is not None


def test_a_win_finishes_a_race_of_two_and_opens_its_deal():
    ann, bob = started()
    play(ann, 4)
    assert ranks(ann, bob) == [1, 2]
    assert has_ended(bob)
    assert race_of(ann).deal.is_open(timezone.now())


def test_a_race_of_three_goes_on_for_second_place(clock):
    ann, bob, cy = started(3)
    play(ann, 4)
    play(bob, 1)
    resign(bob)
    assert ranks(ann, bob, cy) == [None] * 3
    assert race_of(ann).deal.opens_at is None
    play(cy, 1, gap_ms=3000)
    run_clock(clock, 2)
    assert status(ann) == "playing"
    play(cy, 2)
    run_clock(clock, 2)
    assert ranks(ann, bob, cy) == [1, 3, 2]


def test_the_scheduler_finishes_a_race_whose_process_died_after_storing_the_win(clock, monkeypatch):
    ann, bob = started()
    monkeypatch.setattr(make, "follow_up", lambda ids: None)
    play(bob, 4)
    assert status(ann) == "playing"
    clock.shift(11)
    follow_up_missed(timezone.now())
    assert ranks(ann, bob) == [2, 1]
    assert not Game.objects.get(id=bob.game_id).follow_up_due


def test_the_limit_ends_a_race_at_its_own_time_however_late_it_is_noticed(clock):
    ann, bob, cy = started(3, minutes=2)
    play(bob, 1)
    closes = timezone.now() + timedelta(minutes=2)
    clock.shift(timedelta(days=1))
    racing.tick()
    assert ranks(ann, bob, cy) == [2, 1, 2]
    assert {race_of(ann).finished_at, *(g.ended_at for g in Game.objects.all())} == {closes}


def test_with_undo_off_being_stuck_ends_the_game():
    racing.stock(position=ending("stewart", "QC KC", "KD"))
    ann, _ = racing.start(*racing.room(make.player(), make.player(), allows_undo=False))
    make.moves(ann.game, [parse_move("t2>f")])
    assert has_ended(ann)


def test_a_silent_racer_is_offline_and_after_sixty_seconds_ended(clock):
    ann, bob = started()
    play(bob, 1)
    run_clock(clock, 59, heard=[ann])
    assert [seat.offline for seat in Seat.objects.order_by("number")] == [False, True]
    assert not has_ended(bob)
    run_clock(clock, 1, heard=[ann])
    assert (has_ended(ann), has_ended(bob), status(ann)) == (False, True, "playing")


def test_the_scheduler_makes_two_queries_while_no_race_is_due(django_assert_num_queries):
    for _ in range(3):
        racing.room(make.player(), size=2)
        play(started()[0], 1)
    with django_assert_num_queries(2):
        racing.tick()


def test_a_quick_race_between_accounts_is_rated_once():
    ann, bob = quick()
    play(bob, 1)
    play(ann, 4)
    advance(ann.race_id, timezone.now())
    winner, loser = (seat.player.ratings.get(variant="stewart") for seat in (ann, bob))
    assert loser.value < 1500 < winner.value
    assert (winner.races, winner.provisional) == (1, True)
    ann.refresh_from_db()
    assert (ann.rating_before, ann.rating_after) == (1500, winner.value)


@pytest.mark.parametrize(
    "seats",
    [started, lambda: quick(make.player(), make.guest())],
    ids=["a room", "against a guest"],
)
def test_other_races_are_unrated(seats):
    ann, bob = seats()
    play(bob, 1)
    play(ann, 4)
    assert status(ann) == "finished"
    assert not Rating.objects.exists()


def test_a_held_win_leaves_the_race_unrated_and_says_so(client):
    ann, bob = quick()
    play(bob, 1)
    assert play(ann, 4, gap_ms=10).held
    assert not Rating.objects.exists()
    assert "this race is unrated" in client.get(race_of(ann).get_absolute_url()).text


@pytest.mark.parametrize(("rival", "races"), [(make.player, [1, 1]), (make.guest, [])])
def test_restoring_a_held_win_rates_its_race_once_if_it_began_as_rated(rival, races):
    ann, bob = quick(make.player(), rival())
    play(bob, 1)
    play(ann, 4, gap_ms=10)
    save_account(bob.player)
    for _ in range(2):
        restore_win(ann, timezone.now())
    assert [rating.races for rating in Rating.objects.all()] == races


def test_deleting_an_account_in_a_race_leaves_it_no_rating_and_the_winner_theirs():
    ann, bob = quick()
    play(ann, 1)
    play(bob, 1)
    with committing():
        delete_account(bob.player, timezone.now())
    play(ann, 4)
    assert [rating.player for rating in Rating.objects.all()] == [ann.player]


def test_a_quick_race_is_aborted_when_someone_has_not_moved_in_45_seconds(clock):
    ann, bob = quick()
    play(ann, 1)
    run_clock(clock, 44, heard=[ann, bob])
    assert status(ann) == "playing"
    play(bob, 1, gap_ms=45_000)  # Too late, though it is stored before any tick notices.
    run_clock(clock, 1, heard=[ann, bob])
    assert (race_of(ann).aborted, ranks(ann, bob)) == ("no_move", [None, None])
    assert not Rating.objects.exists()


def test_a_quick_race_in_which_both_have_moved_goes_on(clock):
    seats = quick()
    for seat in seats:
        play(seat, 1, gap_ms=44_999)
    run_clock(clock, 50, heard=seats)
    assert status(seats[0]) == "playing"


def test_resigning_a_quick_race_without_a_move_aborts_it():
    ann, bob = quick()
    play(ann, 1)
    resign(bob)
    assert race_of(ann).aborted == "no_move"


def again(*seats):
    racing.stock()
    return [rematches.rematch(seat.race_id, seat.player, timezone.now()) for seat in seats]


def test_rematches_have_fresh_deals_the_same_terms_and_a_running_tally():
    ann, bob = seats = started(minutes=7)
    for winner in 0, 1, 0:
        play(seats[winner], 4)
        last, seats = race_of(seats[0]), racing.start(*again(*seats))
        assert (status(seats[0]), race_of(seats[0]).minutes) == ("playing", 7)
        assert race_of(seats[0]).deal != last.deal
    assert rematches.tally(last) == {ann.player_id: 2, bob.player_id: 1}


def test_a_rematch_offered_to_a_guest_is_not_shown_as_rated():
    ann, guest = quick(make.player(), make.guest())
    play(guest, 1)
    play(ann, 4)
    assert not race_of(*again(ann)).rated


def test_a_rematch_is_only_for_those_who_finished_the_race():
    ann, _ = started()
    with pytest.raises(Conflict):
        again(ann)
    play(ann, 4)
    (offer,) = again(ann)
    with pytest.raises(Forbidden):
        rematches.rematch(ann.race_id, make.player(), timezone.now())
    with pytest.raises(Forbidden):
        seating.join(offer.race_id, make.player(), timezone.now())


def test_a_rematch_offered_by_someone_who_then_left_never_starts_and_rates_nobody(clock):
    ann, bob = quick()
    play(bob, 1)
    play(ann, 4)
    before = list(Rating.objects.order_by("id").values())
    (offer,) = again(ann)
    racing.ready(offer)  # Then her browser dies, without a word.
    clock.shift(1)
    (accepted,) = again(bob)
    racing.ready(accepted)
    run_clock(clock, 120, heard=[accepted])
    race = race_of(accepted)
    assert (race.id, race.starts_at, race.aborted) == (offer.race_id, None, "expired")
    assert list(Rating.objects.order_by("id").values()) == before
    assert again(bob)[0].race_id != race.id


def test_a_rematch_from_an_earlier_result_carries_the_series_on(client):
    first = started()
    play(first[0], 4)
    second = racing.start(*again(*first))
    assert again(first[1]) == [second[1]]
    play(second[0], 4)
    client.force_login(first[0].player)
    assert f'href="/races/{second[0].race_id}"' in client.get(f"/races/{first[0].race_id}").text
    third = again(first[0], second[1])
    assert [race_of(seat).previous_id for seat in third] == [second[0].race_id] * 2
    assert third[0].race_id == third[1].race_id


def test_a_declined_rematch_is_off_and_says_who_declined(client):
    ann, bob = quick(make.player(), make.player("Bob"))
    play(ann, 4)
    (offer,) = again(ann)
    client.force_login(bob.player)
    assert "Decline" in client.get(f"/races/{ann.race_id}").text
    for _ in range(2):
        assert "Decline" not in client.post(f"/races/{ann.race_id}/decline", follow=True).text
    assert (race_of(offer).aborted, has_ended(offer)) == ("declined", True)
    client.force_login(ann.player)
    assert "Bob declined the rematch" in client.get(f"/races/games/{offer.game_id}/outcome").text
    assert again(bob)[0].race_id != offer.race_id


def test_a_rematch_of_three_goes_on_without_one_who_declines_unless_they_change_their_mind():
    ann, bob, cy = seats = started(3)
    for seat in seats:
        resign(seat)
    (offer,) = again(ann)
    for _ in range(2):
        rematches.decline(cy.race_id, cy.player, timezone.now())
    assert (status(offer), race_of(offer).size) == ("waiting", 2)
    again(cy, bob)
    assert race_of(offer).seats.count() == race_of(offer).size == 3

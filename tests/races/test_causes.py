"""What a racer is told when a race, or their game, ends without their say."""

import pytest
from django.utils import timezone

from games.play.models import Game
from games.play.services import log_of
from games.races.models import Race, Rating
from games.races.services import rooms, seating
from tests import make
from tests.races import racing
from tests.races.racing import play, quick, race_of, ranks, resign, run_clock, started

pytestmark = pytest.mark.usefixtures("clock")

FINISH = "Finish as practice"


@pytest.fixture
def told(client):
    def told(seat):
        client.force_login(seat.player)
        return client.get(f"/races/games/{seat.game_id}/outcome").text

    return told


def ann_and_bob():
    return quick(make.player("Ann"), make.player("Bob"))


def test_the_time_left_for_a_first_move_is_given_in_a_quick_race_only(client, clock):
    seats = quick()[0], started()[0]
    clock.shift(10)
    races = [client.get(f"/api/v1/races/{seat.race_id}").json() for seat in seats]
    assert [race["first_move_in_ms"] for race in races] == [35_000, None]


def test_whoever_made_no_move_in_time_is_named(told, clock):
    ann, bob = seats = ann_and_bob()
    play(ann, 1)
    run_clock(clock, 45, heard=seats)
    assert "Bob made no move in the first 45 seconds" in told(ann)
    assert "You made no move in the first 45 seconds" in told(bob)
    assert FINISH in told(ann)


def test_a_resignation_before_any_move_is_not_blamed_on_45_seconds(told, clock, client):
    ann, bob = ann_and_bob()
    clock.shift(6)
    resign(bob)
    for page in told(ann), client.get(f"/races/{ann.race_id}").text:
        assert "Bob ended the game without making a move" in page
        assert "45 seconds" not in page


def test_a_win_over_a_rival_who_never_moved_keeps_its_result_and_replay(told, client):
    ann, bob = ann_and_bob()
    play(ann, 4)
    assert ranks(ann, bob) == [1, 2]
    assert not Rating.objects.exists()
    assert "made no move in time, so the race is unrated" in told(ann)
    assert client.get(f"/races/{ann.race_id}/replays").status_code == 200


def test_a_racer_who_was_offline_too_long_is_told_so_at_once_and_in_the_result(told, clock):
    ann, bob = started()
    play(bob, 1)
    run_clock(clock, 60, heard=[ann])
    assert "You were offline for 60 seconds" in told(bob)
    assert FINISH not in told(bob)
    play(ann, 4)
    assert "You were offline for 60 seconds" in told(bob)
    assert FINISH in told(bob)


def test_passing_a_rival_who_has_stopped_says_so_and_the_deal_can_be_finished(told, clock, client):
    ann, bob = ann_and_bob()
    play(bob, 1)
    resign(bob)
    client.force_login(bob.player)
    assert client.post(f"/games/{bob.game_id}/finish").status_code == 409  # Ann is still racing.
    play(ann, 2)
    run_clock(clock, 5)
    assert FINISH not in told(bob)
    assert "Bob had stopped at 49 cards and you are ahead" in told(ann)
    client.post(f"/games/{ann.game_id}/finish")
    raced, practice = Game.objects.get(id=ann.game_id), Game.objects.get(kind="practice")
    assert (log_of(practice), practice.order) == (log_of(raced), raced.order)
    assert (practice.status(timezone.now()), practice.cards_known) == ("playing", True)
    assert make.moves(practice, raced.deal.moves[2:]).won
    assert client.post(f"/games/{practice.id}/finish").status_code == 409


def test_a_rivals_win_and_the_limit_are_given_as_causes(told, clock):
    ann, bob = ann_and_bob()
    play(bob, 1)
    play(ann, 4)
    assert "Finish as practice" in told(bob)
    seats = started(minutes=1)
    run_clock(clock, 60, heard=seats)
    assert "The 1-minute limit was reached" in told(seats[0])


def test_a_removed_player_is_told_by_whom_and_their_number_is_not_given_again(told, client):
    host, gone = racing.room(make.player("Ann"), make.player(), size=3)
    rooms.free_seat(host.race_id, host.player, gone.number, timezone.now())
    for page in told(gone), client.get(f"/races/games/{gone.game_id}").text:
        assert "The host, Ann, freed your seat" in page
        assert f'href="/races/{host.race_id}"' in page
    assert seating.join(host.race_id, make.player(), timezone.now()).number == 3


def test_a_new_race_has_the_terms_of_the_last(told, client):
    seats = started(3, minutes=7, allows_undo=False)
    for seat in seats:
        resign(seat)
    terms = {"variant": "stewart", "seats": "3", "minutes": "7", "undo": "off"}
    assert all(f'name="{name}" value="{value}"' in told(seats[0]) for name, value in terms.items())
    client.post("/races/new", terms)
    race = Race.objects.get(finished_at=None)
    assert (race.size, race.minutes, race.allows_undo) == (3, 7, False)


def test_the_code_of_a_running_or_finished_race_leads_to_it(client):
    ann, _ = started()
    typed = {"code": race_of(ann).code}
    assert "you are watching it" in client.post("/races/code", typed, follow=True).text
    play(ann, 4)
    assert "This race has finished" in client.post("/races/code", typed, follow=True).text


def test_a_mistyped_code_stays_in_its_field_to_be_corrected(client):
    page = client.post("/races/code", {"code": "bcd<fg"})
    assert page.status_code == 404
    assert 'value="bcd&lt;fg" aria-invalid="true"' in page.text
    assert "No room has that code" in page.text

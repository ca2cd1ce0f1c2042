"""Bots, guests' names, and wins over the same rival."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.cards.engine.rules import STEWART
from games.players.services import become_bot, rename
from games.races.events import queue_lengths
from games.races.models import Rating, Seat
from games.races.services import ghosts, queueing, rematches
from games.races.skill import Skill, after_race
from tests import make
from tests.races import racing
from tests.races.racing import play, race_of

pytestmark = pytest.mark.usefixtures("clock")


def beat(winner, loser):
    Rating.objects.update(value=1500)  # So that the queue pairs them at once.
    won, lost = racing.quick(winner, loser)
    play(lost, 1)
    play(won, 4)
    racing.resign(lost)
    return race_of(won)


def skill_of(player):
    return Skill(*player.ratings.values_list("mu", "sigma").get())


def test_a_second_win_over_one_rival_counts_half_and_a_third_a_third(clock, client):
    ann, bob = make.player(), make.player()
    beat(ann, bob)
    for share in 2, 3:
        before = skill_of(ann), skill_of(bob)
        race = beat(ann, bob)
        for player, old, in_full in zip(
            (ann, bob), before, after_race(before, [1, 2]), strict=True
        ):
            assert skill_of(player).mu - old.mu == pytest.approx((in_full.mu - old.mu) / share)
    assert "counts less" in client.get(race.get_absolute_url()).text
    assert [beat(bob, ann).repeat_wins, beat(ann, make.player()).repeat_wins] == [0, 0]
    clock.shift(timedelta(days=7, seconds=1))
    assert beat(ann, bob).repeat_wins == 0


def test_the_queue_pairs_a_bot_only_with_a_bot(clock):
    racing.stock()
    person, bots = make.player(), [make.player(is_bot=True) for _ in range(2)]
    for player in person, bots[0]:
        queueing.enqueue(player, STEWART, timezone.now())
    clock.shift(5)
    queueing.pair_everyone(timezone.now())
    assert (Seat.objects.count(), queue_lengths()) == (0, {"stewart": 1})
    queueing.enqueue(bots[1], STEWART, timezone.now())
    assert {seat.player for seat in Seat.objects.all()} == set(bots)


def test_bots_change_no_rating_and_are_not_offered_as_recordings():
    bots = [make.player(is_bot=True) for _ in range(2)]
    race = beat(*bots)
    assert not race.rated
    assert not rematches.rematch(race.id, bots[0], timezone.now()).race.rated
    assert ghosts.recording_near(make.player(), STEWART, timezone.now()) is None


def test_a_racer_who_becomes_a_bot_in_mid_race_changes_no_rating():
    ann, bob = racing.quick()
    play(bob, 1)
    become_bot(ann.player)
    play(ann, 4)
    racing.resign(bob)
    assert (racing.ranks(ann), race_of(ann).rated, Rating.objects.count()) == ([1], False, 0)


def test_an_invited_bot_is_labelled(client):
    racing.stock()
    ann, deep = racing.start(*racing.room(make.player("Ann"), make.player("Deep", is_bot=True)))
    play(deep, 4)
    racing.resign(ann)
    shown = client.get(f"/api/v1/races/{ann.race_id}").json()["players"]
    assert [(p["name"], p["kind"]) for p in shown] == [("Ann", "player"), ("Deep", "bot")]
    for path in "", "/replays":
        assert "Deep (bot)" in client.get(f"/races/{ann.race_id}{path}").text


def test_a_guest_chooses_a_name_on_joining_a_room(client):
    (host,) = racing.room(make.player("Ann"), size=2)
    path = f"/races/{host.race_id}"
    assert 'name="guest_name"' in client.get(path).text
    refused = client.post(f"{path}/join", {"guest_name": "ann"})
    assert (refused.status_code, "An account has that name" in refused.text) == (400, True)
    assert Seat.objects.count() == 1
    assert client.post(f"{path}/join", {"guest_name": " Grandma "}).status_code == 302
    shown = client.get(f"/api/v1{path}").json()["players"]
    assert [(p["name"], p["guest"]) for p in shown] == [("Ann", False), ("Grandma", True)]


def test_a_room_hears_of_a_new_name():
    _, seat = racing.room(make.player(), make.guest(), size=3)
    version = race_of(seat).version
    with racing.committing():
        rename(seat.player, "Grandma")
    assert race_of(seat).version == version + 1


def test_an_account_that_becomes_a_bot_while_queued_leaves_the_peoples_queue():
    queueing.enqueue(player := make.player(), STEWART, timezone.now())
    become_bot(player)
    assert (queue_lengths(), queue_lengths(with_bots=True)) == ({}, {"stewart/bots": 1})

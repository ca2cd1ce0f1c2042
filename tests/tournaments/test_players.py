"""Signing in, renaming, export and deletion."""

import json
from datetime import timedelta

from django.utils import timezone

from games.accounts.deletion import delete_account, remove_idle_guests
from games.accounts.export import export_of
from games.players.services import become_bot, on_merge
from games.races.models import Seat
from games.races.roster import Roster
from games.tournaments.models import Tournament
from games.tournaments.services import hosting
from tests import make
from tests.races import racing
from tests.tournaments.playing import (
    by_name,
    join,
    latest,
    opened,
    people,
    play_round,
    seats,
    started,
    table,
    tick,
)


def sign_in(guest, account):
    on_merge(guest, account)
    guest.delete()


def test_a_guest_who_signs_in_keeps_their_points_and_stays_host(clock):
    guest, (ann, bob) = make.player("Fox", is_guest=True), people("Ann Bob")
    tournament = started(guest, bob, host=guest)
    join(tournament, ann)
    play_round(clock, tournament, Fox=2, Bob=1)
    sign_in(guest, ann)
    assert by_name(tournament) == {"Ann": 2, "Bob": 1}
    assert latest(tournament).host == ann
    tick(clock, 20, tournament, ann, bob)
    assert seats(tournament).keys() == {"Ann", "Bob"}


def test_a_guest_and_their_account_become_one_entry_with_one_game_a_round(clock):
    guest, (ann, bob) = make.player("Fox", is_guest=True), people("Ann Bob")
    tournament = started(guest, ann, bob, rounds=3)
    play_round(clock, tournament, Fox=3, Bob=2, Ann=1)
    tick(clock, 20, tournament, guest, bob)
    play_round(clock, tournament, Fox=2, Bob=1)
    tick(clock, 20, tournament, guest, ann, bob)
    sign_in(guest, ann)
    assert sorted(table(tournament)) == [(1, "Ann", 3), (2, "Bob", 3)]
    assert Seat.objects.filter(race__finished_at=None).count() == 2
    play_round(clock, tournament, Ann=2, Bob=1)
    assert table(tournament) == [(1, "Ann", 5), (2, "Bob", 4)]


def test_no_two_guests_are_shown_alike(clock):
    guests = [make.player(is_guest=True, chosen_name=name) for name in ("Sam", "SAM", "Sam 2")]
    tournament = opened()
    for guest in guests:
        clock.shift(1)
        join(tournament, guest)
    assert list(by_name(tournament)) == ["Sam", "SAM 3", "Sam 2"]
    room = Roster.load(racing.room(*guests)[0].race_id, timezone.now())
    assert [seat.name for seat in room.seats] == ["Sam (guest)", "SAM 3 (guest)", "Sam 2 (guest)"]


def test_a_new_bot_leaves_the_tournaments_that_do_not_invite_it(clock):
    ann = make.player("Ann")
    listed, by_link = opened(ann, listed=True), opened(ann)
    version = latest(by_link).version
    with racing.committing():
        become_bot(ann)
    assert (by_name(listed, "bot"), by_name(by_link, "bot")) == ({}, {"Ann": True})
    assert latest(by_link).version > version


def test_an_export_has_what_was_hosted_entered_and_scored(clock):
    ann, bob = people("Ann Bob")
    tournament = started(ann, bob, host=ann, rounds=1, name="Friday")
    play_round(clock, tournament, Ann=2, Bob=1)
    export = json.loads(export_of(ann, timezone.now()))
    assert [each["name"] for each in export["tournaments_hosted"]] == ["Friday"]
    assert [(each["points"], each["trophy"]) for each in export["tournaments"]] == [(2, 1)]
    assert [(each["number"], each["place"]) for each in export["tournament_rounds"]] == [(1, 1)]


def test_a_deleted_host_leaves_no_name_and_the_tournament_carries_on(clock):
    ann, bob, cy = all = people()
    tournament = started(*all, host=ann, name="Ann’s birthday")
    never_started, joined = opened(bob, host=ann), opened(ann)
    play_round(clock, tournament, Ann=3, Bob=2, Cy=1)
    assert delete_account(ann, timezone.now())
    assert not Tournament.objects.filter(id=never_started.id).exists()
    assert by_name(joined) == {}
    tick(clock, 20, tournament, bob, cy)
    play_round(clock, tournament, Bob=2, Cy=1)
    assert by_name(tournament) == {"Bob": 4, "A player": 3, "Cy": 2}
    assert (latest(tournament).title, latest(tournament).host) == ("Stewart tournament", None)


def test_a_tournament_outlasts_the_race_of_a_deleted_lone_player(clock):
    ann, bob = people("Ann Bob")
    tournament = started(ann)
    play_round(clock, tournament, Ann=2)
    assert delete_account(ann, timezone.now())
    assert tournament.dealt_rounds.get().race is None
    join(tournament, bob)
    tick(clock, 20, tournament, bob)
    play_round(clock, tournament, Bob=2)
    assert by_name(tournament) == {"A player": 1, "Bob": 1}


def test_a_guest_who_waits_for_a_tournament_is_not_idle(clock):
    host, player, _ = make.guest(), make.guest(), make.guest()
    tournament = opened(player, host=host, starts_at=timezone.now() + timedelta(days=30))
    clock.shift(timedelta(days=8))
    assert remove_idle_guests(timezone.now()) == 1
    hosting.start(tournament.id, host, timezone.now())

"""A second device."""

import re

import pytest
from django.test import Client

from games.accounts.linking import LASTS
from games.daily.models import Attempt
from games.players.models import Player
from tests import dailies, make
from tests.regular import PASSWORD

pytestmark = [pytest.mark.django_db, dailies.afternoon]


def device(player=None):
    client = Client()
    if player:
        client.force_login(player)
    return client


def link_of(player, **form):
    page = device(player).post("/account/link", form, follow=True).text
    found = re.search(r'value="http://testserver(/link/\w+)"', page)
    assert bool(found) == ("QR code" in page)
    return found and found[1]


def who(client):
    return client.get("/api/v1/me").json().get("id")


def account():
    ann = make.player("Ann")
    ann.set_password(PASSWORD)
    ann.save()
    return ann


def test_a_guests_link_asks_first_and_then_works_once():
    link, phone, stranger = link_of(guest := make.guest()), device(), device()
    assert "on this device?" in phone.get(link).text
    assert who(phone) is None
    phone.post(link)
    assert (who(phone), stranger.post(link).status_code, who(stranger)) == (guest.id, 404, None)


def test_an_accounts_link_needs_its_password_and_shows_only_where_it_was_made():
    ann = account()
    assert not link_of(ann, password="wrong")
    link = link_of(ann, password=PASSWORD)
    assert link not in device(ann).get("/account/link").text
    (phone := device(make.player())).post(link)
    assert who(phone) == ann.id


@pytest.mark.parametrize("cause", ["ten minutes", "a newer link", "a new password", "deactivation"])
def test_a_link_ends(cause, time_machine):
    link = link_of(ann := account(), password=PASSWORD)
    match cause:
        case "ten minutes":
            time_machine.shift(LASTS)
        case "a newer link":
            link_of(ann, password=PASSWORD)
        case "a new password":
            Player.objects.update(password="another")
        case "deactivation":
            Player.objects.update(is_active=False)
    assert device().post(link).status_code == 404


def test_opening_it_on_the_device_that_made_it_does_not_use_it_up():
    link = link_of(guest := make.guest())
    assert "already plays as" in device(guest).post(link).text
    assert device().post(link).status_code == 302


@pytest.fixture
def two_guests():
    first, second = make.guest(), make.guest()
    dailies.result(first)
    for variant in "stewart", "steve":
        dailies.win(dailies.start(second, variant))
    return first, second, device(second), link_of(first)


def test_the_devices_own_guest_is_asked_about_and_told_what_would_be_left(two_guests):
    _, second, phone, link = two_guests
    page = phone.post(link).text  # With no answer to the question.
    assert "with 2 games." in page
    assert "a streak of 1 day." in page
    assert ("left behind" in page, who(phone)) == (True, second.id)


def test_a_history_that_is_kept_joins_the_links_whose_attempts_stand(two_guests):
    first, second, phone, link = two_guests
    standing = first.attempts.get()
    phone.post(link, {"history": "keep"})
    assert (who(phone), Player.objects.filter(id=second.id).exists()) == (first.id, False)
    assert first.attempts.count() == 3
    assert first.attempts.get(ranked=True, daily=standing.daily) == standing
    assert not Attempt.objects.filter(listed=True).exists()  # They are still a guest.


def test_a_history_that_is_left_stays_as_it_was(two_guests):
    first, second, phone, link = two_guests
    phone.post(link, {"history": "leave"})
    assert (who(phone), first.attempts.count(), second.attempts.count()) == (first.id, 1, 2)

"""A guest's chosen name, the caller's own routes, and becoming a bot."""

import pytest
from django.test import Client

from games.players.credentials import issue_token
from games.players.models import Player
from games.players.services import after_becoming_bot
from tests import make

pytestmark = pytest.mark.django_db


def program(player):
    return Client(headers={"Authorization": f"Bearer {issue_token(player)}"})


def rename(player, name):
    response = program(player).patch("/api/v1/me", {"name": name}, "application/json")
    player.refresh_from_db()
    return response


def test_a_guests_name_is_bare_in_the_api_and_marked_on_pages():
    guest = make.guest()
    me = {"id": guest.id, "name": "Ann Lee", "guest": True, "bot": False}
    assert rename(guest, "  Ann   Lee\r\n").json() == me
    assert program(guest).get("/api/v1/me").json() == me
    assert (guest.public_name, guest.api_name) == ("Ann Lee (guest)", "Ann Lee")
    guest.is_hidden = True
    assert guest.public_name == guest.api_name == "A player"


def test_a_guests_name_need_not_be_unique_and_reserves_nothing(client):
    for guest in make.guest(), make.guest():
        assert rename(guest, "Ann").status_code == 200
    client.post("/signup", {"name": "ann", "password": "nine of diamonds"})
    assert Player.objects.get(is_guest=False).name == "ann"


@pytest.mark.parametrize("is_guest", [True, False])
@pytest.mark.parametrize(
    "name",
    [
        *(" ÜNAL ", "Ün\u200dal", "", "...", "x" * 31, "a\x00b", "a\ud800"),
        *("You", "Ann (bot)", "Computer (level 3)"),
    ],
)
def test_a_name_that_will_not_do_is_refused_with_its_cause(name, is_guest):
    make.player("Ünal")
    player = make.player("Before", is_guest=is_guest)
    response = rename(player, name)
    assert 400 <= response.status_code < 500
    assert response.json()["detail"]
    assert player.bare_name == "Before"


def test_an_account_is_renamed_for_signing_in_too():
    account = make.player("Ann")
    assert rename(account, "Bea").json()["name"] == "Bea"
    assert Player.objects.get_by_natural_key("bea") == account
    assert account.public_name == "Bea"


def test_the_form_makes_no_guest_of_a_refused_name_and_keeps_what_was_typed(client):
    make.player("Ann")
    page = client.post("/name", {"guest_name": "ANN"}).text
    assert "An account has that name" in page
    assert 'value="ANN"' in page
    assert not Player.objects.filter(is_guest=True).exists()

    assert client.post("/name", {"guest_name": "Bea", "next": "/races"}).url == "/races"
    client.post("/name", {"guest_name": " "})
    assert Player.objects.get(is_guest=True).chosen_name == "Bea"


def test_signing_up_offers_the_chosen_name_and_drops_the_mark(client):
    client.post("/name", {"guest_name": "Bea"})
    assert 'value="Bea"' in client.get("/signup").text
    client.post("/signup", {"name": "Beatrice", "password": "nine of diamonds"})
    assert Player.objects.get().public_name == "Beatrice"


def test_an_account_becomes_a_bot_once_and_a_guest_never(monkeypatch):
    account, guest, told = make.player("Deep Stack"), make.guest(), []
    monkeypatch.setattr(after_becoming_bot, "steps", [told.append])
    for _ in range(2):
        assert program(account).post("/api/v1/me/bot").json()["bot"]
    assert program(guest).post("/api/v1/me/bot").status_code == 403
    assert told == [account]
    assert Player.objects.get(is_bot=True).public_name == "Deep Stack (bot)"

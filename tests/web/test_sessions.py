"""A guest's cookie, on a host that other sites share."""

import pytest
from django.conf import settings
from django.test import Client

from games.players.credentials import player_of_socket
from solitaire_site.data_folder import site_tag
from tests import make

pytestmark = pytest.mark.django_db

ANOTHERS = "a" * 32


@pytest.fixture
def guest(client):
    client.force_login(guest := make.guest())
    guest.key = client.session.session_key
    return guest


def browser(**cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def test_another_secret_or_another_database_names_the_cookie_differently():
    assert settings.SESSION_COOKIE_NAME.startswith("solitaire-session-")
    assert len({site_tag("a", "one"), site_tag("b", "one"), site_tag("a", "two")}) == 3


@pytest.mark.parametrize("name", ["sessionid", "solitaire-session-00000000"])
def test_a_guest_with_a_cookie_of_an_earlier_name_stays_who_they_are(guest, name):
    client = browser(**{name: guest.key})
    assert client.get("/api/v1/me").json()["id"] == guest.id
    del client.cookies[name]  # As another site on this host may.
    assert client.get("/api/v1/me").json()["id"] == guest.id


def test_such_a_cookie_opens_a_socket(guest):
    headers = {"host": "a", "origin": "http://a", "cookie": f"sessionid={guest.key}"}
    scope = {"headers": [(name.encode(), value.encode()) for name, value in headers.items()]}
    assert player_of_socket(scope) == guest


def test_another_sites_cookie_neither_hides_ours_nor_is_touched(guest):
    client = browser(**{"sessionid": ANOTHERS, settings.SESSION_COOKIE_NAME: guest.key})
    answer = client.get("/api/v1/me")
    assert (answer.json()["id"], "sessionid" in answer.cookies) == (guest.id, False)


def test_a_cookie_that_this_database_does_not_know_is_kept():
    cookies = dict.fromkeys(["sessionid", settings.SESSION_COOKIE_NAME], ANOTHERS)
    answer = browser(**cookies).get("/")
    assert (answer.status_code, cookies.keys() & answer.cookies.keys()) == (200, set())


def test_signing_out_ends_the_session_under_every_name(client):
    client.force_login(make.player())
    client.cookies["sessionid"] = client.session.session_key
    assert client.post("/signout").cookies[settings.SESSION_COOKIE_NAME].value == ""
    assert client.get("/api/v1/me").status_code == 401

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.views import defaults


def test_a_missing_page_leads_back_to_the_games(client):
    response = client.get("/nowhere")
    assert response.status_code == 404
    assert "That page is not in the deck" in response.text
    assert "Back to the games" in response.text


def test_a_form_without_its_token_says_what_to_do():
    response = Client(enforce_csrf_checks=True).post("/feedback", {"message": "Odd"})
    assert response.status_code == 403
    assert "reload the page and try again" in response.text


def test_a_refused_host_gets_a_page_that_does_not_repeat_it(client, settings):
    settings.ALLOWED_HOSTS = ["cards.example"]
    response = client.get("/", headers={"host": "other.example"})
    assert response.status_code == 400
    assert "does not answer to" in response.text
    assert "other.example" not in response.text


def test_a_forbidden_page_suggests_signing_in(rf):
    response = defaults.permission_denied(rf.get("/"), PermissionDenied())
    assert "sign in and try again" in response.text


def test_the_500_page_needs_no_database(rf):
    assert "We dropped the cards" in defaults.server_error(rf.get("/")).text


@pytest.mark.django_db
@pytest.mark.parametrize(
    "path", ["/rules", "/rules/steve", "/daily/steve", "/leaderboards/streaks", "/races", "/signin"]
)
def test_a_trailing_slash_leads_to_the_page(client, path):
    response = client.get(f"{path}/?page=1&next=/", follow=True)
    assert response.redirect_chain == [(f"{path}?page=1&next=/", 308)]
    assert response.status_code == 200


@pytest.mark.parametrize("path", ["/nowhere/", "/%2Fexample.com/", "/rules/steve/more/"])
def test_a_trailing_slash_on_no_page_leads_nowhere(client, path):
    assert client.get(path).status_code == 404

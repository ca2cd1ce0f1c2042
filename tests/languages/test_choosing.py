"""Which language a visitor gets."""

import re

import pytest
from django.core import mail
from django.test import Client
from django.utils import translation

from games.players.credentials import issue_token
from games.players.models import Player
from games.players.names import is_label
from games.web.languages import ordinal
from games.web.limits.services import Limit
from games.web.refusals import TryLater
from tests import make
from tests.regular import PASSWORD

pytestmark = pytest.mark.django_db


def browser(language):
    return Client(headers={"Accept-Language": language})


def language_of(client, path="/signin"):
    return re.search(r'<html lang="(.*?)"', client.get(path).text)[1]


@pytest.mark.parametrize(
    ("asked", "given"),
    [("de-AT,en;q=0.5", "de"), ("pt-PT", "pt-br"), ("nl,ja;q=0.8", "ja"), ("nl", "en"), ("", "en")],
)
def test_the_browsers_preference_chooses(asked, given):
    assert language_of(browser(asked)) == given


def test_a_page_loads_its_own_catalogue_alone_and_english_none():
    found = [re.findall(r"catalogues/(\w+)", browser(code).get("/").text) for code in ("fr", "en")]
    assert found == [["fr"], []]


def test_the_picker_overrides_it_and_leads_back_to_the_same_address():
    client = browser("de")
    assert client.post("/language", {"language": "es", "next": "/races?a=b"}).url == "/races?a=b"
    assert (language_of(client), Player.objects.count()) == ("es", 0)


@pytest.mark.parametrize("chooses_first", [True, False])
def test_an_account_keeps_its_choice_on_another_device(chooses_first):
    first, second = browser("de"), browser("de")
    steps = [("/signup", {"name": "Ann", "password": PASSWORD}), ("/language", {"language": "ja"})]
    for path, form in steps[:: -1 if chooses_first else 1]:
        first.post(path, form)
    second.post("/signin", {"username": "Ann", "password": PASSWORD})
    assert language_of(second) == "ja"


def test_programs_and_the_admin_get_english():
    client, ann = browser("de"), make.player(language="fr", is_staff=True)
    token = {"Authorization": f"Bearer {issue_token(ann)}"}
    refused = client.patch("/api/v1/me", {"name": "?"}, "application/json", headers=token)
    assert refused.json()["detail"] == "A name needs at least one letter or digit."
    assert client.post("/api/v1/guests").headers["Content-Language"] == "en"
    client.force_login(ann)
    assert (language_of(client, "/admin/"), language_of(client, "/")) == ("en", "fr")


def test_a_guest_is_named_in_their_language():
    browser("ja").post("/name", {"guest_name": ""})
    assert re.fullmatch(r"[ぁ-ヿ]+ \d+", Player.objects.get().name)


@pytest.mark.parametrize("name", ["Ann (Gast)", "Ordinateur", "あなた", "Un jugador"])
def test_no_name_passes_for_a_label_in_any_language(name):
    assert is_label(name)


def test_a_reset_is_written_in_the_accounts_language(settings):
    settings.SENDS_MAIL = True
    ann = make.player(language="fr", email="ann@example.org", email_confirmed=True)
    ann.set_password(PASSWORD)
    ann.save()
    browser("de").post("/account/reset", {"email": ann.email})
    assert mail.outbox[0].subject == "Réinitialisez votre mot de passe Solitaire"


def test_a_limit_is_one_for_all_languages(noon):
    limit = Limit("Too many new games.", 1, 600)
    limit.spend("Ann")
    with translation.override("de"), pytest.raises(TryLater, match="in 10 Minuten"):
        limit.spend("Ann")


@pytest.mark.parametrize(
    ("language", "places"),
    [("en", "1st 2nd 3rd 11th 21st"), ("fr", "1er 2e 3e 11e 21e"), ("ja", "1位 2位 3位 11位 21位")],
)
def test_places_follow_the_language(language, places):
    with translation.override(language):
        assert " ".join(map(ordinal, [1, 2, 3, 11, 21])) == places

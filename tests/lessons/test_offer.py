"""Who is offered a lesson, and what is stored."""

import json
import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from django.utils.html import escape

from games.accounts.deletion import delete_account
from games.accounts.export import export_of
from games.cards.engine import shuffle
from games.cards.engine.moves import parse_move
from games.cards.engine.rules import STEWART, VARIANTS
from games.deals.models import Deal
from games.lessons.facts import facts, three_lines
from games.lessons.models import KnownGame
from games.play.models import Game
from games.players.models import Player
from games.practice import services as practice
from tests import dailies, make
from tests.positions import ending

pytestmark = pytest.mark.django_db

OFFER = "New to Stewart?"


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def start_quick_race(client, variant="stewart"):
    return client.post("/races/quick", {"variant": variant}, follow=True)


def skip(client, offer):
    return client.get(re.search(r'id="skip-lesson".* href="(.+?)"', offer.text)[1], follow=True)


def test_a_first_quick_race_waits_behind_the_offer_and_one_press_skips_it(client):
    offer = start_quick_race(client)
    assert OFFER in offer.text
    assert all(escape(line) in offer.text for line in three_lines(STEWART))
    assert "/queue.js" not in offer.text
    assert not KnownGame.objects.exists()
    assert "/queue.js" in skip(client, offer).text


def test_a_skipped_offer_comes_back_on_no_device_but_another_game_has_its_own():
    player = make.player()
    phone, laptop = browser_of(player), browser_of(player)
    skip(phone, start_quick_race(phone))
    assert OFFER not in start_quick_race(laptop).text
    assert "New to Steve?" in start_quick_race(laptop, "steve").text


def test_a_player_who_has_made_a_move_in_the_game_is_not_asked():
    game = make.game(ending("stewart", "-KC QC"))
    assert OFFER in start_quick_race(browser_of(game.player)).text
    make.moves(game, [parse_move("t1>f")])
    assert OFFER not in start_quick_race(browser_of(game.player)).text


def test_a_dailys_page_offers_the_lesson_and_its_start_leads_straight_to_the_table(client):
    dailies.daily()
    assert 'href="/learn/stewart?next=/daily/stewart"' in client.get("/daily/stewart").text
    assert "/table.js" in client.post("/daily/stewart", follow=True).text


def test_a_guests_answers_go_to_the_account_and_are_exported_and_deleted_with_it(client):
    guest, account = make.guest(), make.player()
    for player, variant in (guest, "steve"), (guest, "stewart"), (account, "stewart"):
        assert browser_of(player).post(f"/learn/{variant}/known").status_code == 204
    dailies.sign_in(client, guest, account)
    exported = json.loads(export_of(account, timezone.now()))["lessons"]
    assert sorted(row["variant"] for row in exported) == ["steve", "stewart"]
    delete_account(account, timezone.now())
    assert not KnownGame.objects.exists()


def test_viewing_a_lesson_stores_nothing(client):
    assert {client.get(f"/learn/{variant}").status_code for variant in VARIANTS} == {200}
    assert not Player.objects.exists()
    assert not Session.objects.exists()


def test_an_unknown_game_has_no_lesson_and_makes_no_guest(client):
    assert client.get("/learn/poker").status_code == 404
    assert client.post("/learn/poker/known").status_code == 404
    assert not Player.objects.exists()


@pytest.mark.parametrize("address", ["https://example.com/", "//example.com", "/\\x", "pages:home"])
def test_a_lesson_leads_on_only_to_a_path_of_this_site(client, address):
    assert client.get("/learn/steve", {"next": address}).context["next"] == ""
    assert client.post("/learn/steve/known", {"next": address}).status_code == 204


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_a_table_carries_its_own_rules(rules):
    game = make.game(shuffle.deal(rules, "rules"))
    page = browser_of(game.player).get(game.get_absolute_url()).text
    assert all(escape(words) in page for words in [*three_lines(rules), *facts(rules).values()])


def pool(*grades):
    for grade in grades:
        make.deal_of(ending("stewart", "KC"), "t1>f", in_pool=True, difficulty=grade)


def test_a_first_practice_deal_is_easy(client):
    pool(*["hard", "medium"] * 20, "easy")
    client.post("/practice", {"variant": "stewart"})
    assert Game.objects.get().deal.difficulty == "easy"


@pytest.mark.parametrize(("grades", "asked"), [(["hard"], ""), (["easy", "hard"], "hard")])
def test_a_first_practice_deal_is_of_another_grade_if_asked_or_if_none_is_easy(grades, asked):
    pool(*grades)
    game = practice.start(make.player(), STEWART, timezone.now(), asked)
    assert game.deal == Deal.objects.get(difficulty="hard")

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.play.models import Game
from games.players.credentials import issue_token
from tests import make
from tests.positions import ending

pytestmark = pytest.mark.django_db


def deal(**fields):
    return make.deal_of(ending("stewart", "KC"), "t1>f", **fields)


@pytest.fixture
def start():
    client = Client(headers={"Authorization": f"Bearer {issue_token(make.player())}"})
    return lambda **body: client.post("/api/v1/games", body, "application/json")


def dealt(response):
    return Game.objects.get(id=response.json()["id"]).deal


def test_practice_takes_its_deal_out_of_the_pool(start):
    pooled = deal(in_pool=True)
    taken = dealt(start(variant=" Stewart "))
    assert taken == pooled
    assert not taken.in_pool


def test_practice_chooses_by_difficulty(start):
    deals = {grade: deal(in_pool=True, difficulty=grade) for grade in ("easy", "medium", "hard")}
    for grade in ("hard", "easy", "medium"):
        assert dealt(start(variant="stewart", difficulty=grade.title())) == deals[grade]


def test_a_plain_shuffle_needs_no_pool(start):
    assert dealt(start(variant="klondike", shuffle="plain")).solution == ""


@pytest.mark.parametrize(("shuffle", "status"), [(" Plain ", 302), ("Proved", 429), ("plane", 400)])
def test_the_page_reads_the_shuffle_as_the_api_does(client, shuffle, status):
    form = {"variant": "klondike", "shuffle": shuffle}
    assert client.post("/practice", form).status_code == status


def test_with_the_pool_dry_practice_reuses_open_deals_new_ones_first(start):
    open_deals = {deal(opens_at=timezone.now()) for _ in range(2)}
    assert {dealt(start(variant="stewart")) for _ in range(2)} == open_deals


def test_a_sealed_deal_is_never_practised(start, client):
    pooled_elsewhere = make.deal_of(ending("martha", "KC"), "t1>f", in_pool=True)
    for sealed in (deal(), deal(opens_at=timezone.now() + timedelta(hours=1)), pooled_elsewhere):
        assert start(variant="stewart").status_code == 429
        assert client.post(f"/deals/{sealed.id}").status_code == 404


def test_a_shared_link_starts_the_same_deal_but_only_when_asked(client):
    shared = deal(opens_at=timezone.now())
    assert client.get(f"/deals/{shared.id}").status_code == 200
    assert not Game.objects.exists()
    client.post(f"/deals/{shared.id}")
    assert Game.objects.get().deal == shared

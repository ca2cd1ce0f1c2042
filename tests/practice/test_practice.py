from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.cards.engine import shuffle
from games.cards.engine.rules import STEVE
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


@pytest.mark.parametrize(
    ("seed", "text"), [("Ab c", "Ab c"), (" 7\r\n", "7"), (7, "7"), (0, "0"), ("é\0", "é\0")]
)
def test_a_seed_gives_its_plain_shuffle_with_the_cards_known(start, seed, text):
    game = Game.objects.get(id=start(variant="steve", seed=seed).json()["id"])
    assert game.deal.position == shuffle.deal(STEVE, text)
    assert game.cards_known


def test_an_open_deal_is_played_by_its_id_with_the_cards_known(start):
    opened = deal(opens_at=timezone.now())
    game = Game.objects.get(id=start(variant="stewart", deal=f" {opened.id}\n").json()["id"])
    assert (game.deal, game.cards_known) == (opened, True)


def test_a_deal_that_is_not_open_is_refused_as_one_that_does_not_exist(start):
    tomorrow = timezone.now() + timedelta(days=1)
    ids = [deal(in_pool=True).id, deal().id, deal(opens_at=tomorrow).id, "nothing"]
    # Asked for as another game, so that the complaint about its game would give it away too.
    answers = [start(variant=variant, deal=id) for id in ids for variant in ("stewart", "steve")]
    assert {(each.status_code, each.json()["detail"]) for each in answers} == {
        (404, "There is no open deal at this link.")
    }
    assert not Game.objects.exists()


def test_a_seed_or_deal_that_cannot_be_honoured_is_refused_with_the_cause(start):
    id = deal(opens_at=timezone.now()).id
    for body, cause in [
        ({"deal": id}, "a deal of stewart"),
        ({"deal": id, "seed": "1"}, "only one of"),
        ({"difficulty": "easy", "seed": "1"}, "only one of"),
        ({"deal": "a\0"}, "deal: "),
        *(({"seed": seed}, "seed: ") for seed in (True, 1.5, [], "\ud800", "x" * 1001)),
    ]:
        refused = start(variant="steve", **body)
        assert refused.status_code in (400, 422)
        assert cause in refused.json()["detail"]
    assert not Game.objects.exists()


def test_a_deal_that_comes_round_again_has_its_cards_known(start):
    deal(opens_at=timezone.now())
    ids = [start(variant="stewart").json()["id"] for _ in range(2)]
    assert [Game.objects.get(id=id).cards_known for id in ids] == [False, True]

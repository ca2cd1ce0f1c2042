"""Deals for a device, and the games that it sends back."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.cards.engine.moves import parse_move
from games.cards.engine.rules import rules_for
from games.deals.models import Deal
from games.deals.services import race_reserve, reusable_deals
from games.offline.services import Played, store_game
from games.play.models import Game
from games.play.services import log_of
from games.players.credentials import issue_token
from games.web.ids import new_id
from tests import make
from tests.positions import ending

pytestmark = pytest.mark.django_db

KLONDIKE = rules_for("klondike")
WIN = [["t1>f", 100], ["t1>f", 200], ["t2>f", 300]]
ID = "A" * 16


class Device:
    def __init__(self):
        self.player = make.player()
        self.client = Client(headers={"Authorization": f"Bearer {issue_token(self.player)}"})

    def fetch(self, count, held=()):
        body = {"variants": ["klondike"] * count, "held": list(held)}
        answer = self.client.post("/api/v1/offline/deals", body, "application/json")
        return [deal["deal"] for deal in answer.json()["deals"]]

    def send(self, deal, moves, id=ID, **more):
        body = {"deal": deal, "moves": moves, "elapsed_ms": 60_000} | more
        return self.client.put(f"/api/v1/offline/games/{id}", body, "application/json")


def stock(count):
    position = ending("klondike", "-KC QC", "KD")
    return [make.deal_of(position, "t1>f t1>f t2>f", in_pool=True) for _ in range(count)]


def pooled():
    return Deal.objects.filter(in_pool=True).count()


def stored(id=ID):
    return [[str(move), at_ms] for move, at_ms in log_of(Game.objects.get(id=id))]


@pytest.fixture
def device():
    return Device()


@pytest.fixture
def deal(device):
    stock(4)
    return device.fetch(1)[0]


def test_all_devices_share_the_deals_and_no_game_is_stored_for_them(device):
    stock(30)
    first = device.fetch(3)
    assert len(set(first)) == 3
    assert set(Device().fetch(3)) == set(first)
    assert (pooled(), Game.objects.count()) == (27, 0)


def test_a_device_that_keeps_asking_stops_at_the_reserve_for_races(device):
    stock(21)
    held = []
    for _ in range(3):
        held += device.fetch(5, held)
    assert (len(set(held)), pooled()) == (8, race_reserve(KLONDIKE, timezone.now()))


@pytest.mark.parametrize(("in_pool", "given"), [(0, 0), (3, 0), (4, 1), (9, 3)])
def test_a_new_site_spares_three_at_most_and_never_its_last_three(device, in_pool, given):
    stock(in_pool)
    assert (len(device.fetch(5)), pooled()) == (given, in_pool - given)


def test_no_deal_is_both_on_a_device_and_in_a_game_that_counts(device):
    stock(4)
    [playing] = stock(1)
    Deal.objects.filter(id=playing.id).update(in_pool=False, opens_at=timezone.now())
    make.game(playing, device.player)
    [given] = device.fetch(3)
    assert given != playing.id
    assert list(reusable_deals(KLONDIKE, "", timezone.now())) == [playing]


def test_with_none_to_spare_a_finished_deal_comes_again_but_not_an_unfinished_one(device, deal):
    device.send(deal, WIN[:1])
    assert device.fetch(1) == []
    device.send(deal, WIN)
    assert device.fetch(1) == [deal]


def test_a_win_is_stored_once_however_often_it_is_sent_and_counts_for_nothing(
    device, deal, settings
):
    settings.LIMITS = True  # With which so quick a win would be held for the operator.
    answers = [device.send(deal, WIN).json() for _ in range(2)]
    assert answers[0] == answers[1]
    assert (answers[0]["status"], answers[0]["seq"], answers[0]["score"]) == ("won", 3, 52)
    game = Game.objects.get()
    assert (game.kind, game.cards_known, game.held, game.score_ms) == ("offline", True, False, 300)
    assert stored() == WIN


def test_a_game_may_come_in_parts_that_overlap(device, deal):
    assert device.send(deal, WIN[:2]).json()["status"] == "playing"
    assert device.send(deal, WIN[:1]).json()["seq"] == 2
    assert device.send(deal, WIN[1:], after=1).json()["status"] == "won"
    assert stored() == WIN


def test_a_game_that_its_player_ended_stops_at_that_time(device, deal):
    for _ in range(2):
        assert device.send(deal, WIN[:1], ended_ms=5000).json()["status"] == "ended"
    assert Game.objects.get().elapsed_ms(timezone.now()) == 5000
    assert device.send(deal, WIN).status_code == 409


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([WIN[0], ["t3>f", 200]], "Move 2, t3>f, cannot be played."),
        ([["sideways", 0]], "Move 1, sideways, cannot be played."),
        ([*WIN, ["undo", 400]], "Move 4, undo, cannot be played. The game is over."),
    ],
)
def test_an_illegal_log_is_refused_by_its_move_and_stores_nothing(device, deal, moves, words):
    answer = device.send(deal, moves)
    assert answer.status_code == 400
    assert answer.json()["detail"].startswith(words)
    assert not Game.objects.exists()


def test_moves_made_at_the_sites_table_meanwhile_stand(device, deal):
    device.send(deal, WIN[:1])
    make.moves(Game.objects.get(), [parse_move("t2>f")])
    assert "moved on" in device.send(deal, WIN).json()["detail"]
    assert "only 2 moves" in device.send(deal, WIN, after=3).json()["detail"]
    assert [move for move, _ in stored()] == ["t1>f", "t2>f"]


def test_it_reaches_no_other_game_and_no_deal_that_is_not_open(device, deal):
    practice = make.game(Deal.objects.get(id=deal), device.player)
    assert device.send(deal, WIN, practice.id).status_code == 409
    device.send(deal, [])
    assert Device().send(deal, WIN).status_code == 409
    assert device.send(stock(1)[0].id, WIN, new_id()).status_code == 404
    assert device.send(deal, WIN, "short").status_code == 422
    assert not Game.objects.filter(seq__gt=0).exists()


def test_a_wrong_clock_puts_no_move_in_the_future_or_before_the_last(device, deal):
    now, moves = timezone.now(), [("t1>f", 9000), ("t1>f", 5), ("t2>f", 3_600_000)]
    game = store_game(device.player, ID, Played(deal, 0, moves, 0, None), now)
    assert (game.opens_at, game.ended_at) == (now - timedelta(hours=1), now)
    assert [at_ms for _, at_ms in stored()] == [9000, 9000, 3_600_000]


def test_the_result_on_the_site_is_marked_offline(device, deal, client):
    url = device.send(deal, WIN).json()["url"]
    client.force_login(device.player)
    assert "Offline · " in client.get(url).text
    assert '<span class="badge">offline</span>' in client.get(f"{url}/outcome").text


def test_the_worker_names_the_release_and_its_pages_store_nothing(
    client, settings, django_assert_num_queries
):
    with django_assert_num_queries(0):
        worker = client.get("/service-worker.js")
        assert client.get("/offline").status_code == 200
    assert settings.STATIC_VERSION in worker.text
    assert "no-cache" in worker["Cache-Control"]

from datetime import timedelta
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from games.cards.engine.history import History
from games.cards.engine.legality import legal_moves
from games.cards.engine.moves import DEAL, parse_move
from games.cards.engine.rules import VARIANTS
from games.cards.engine.shuffle import deal as shuffle
from games.cards.engine.visibility import view
from games.play.endings import end_games
from games.play.pace import MAX_MOVES
from games.play.replays.recording import record
from games.play.services import new_game
from games.players.credentials import issue_token
from tests import make
from tests.positions import ending

pytestmark = pytest.mark.django_db

POSITION = ending("stewart", "-KC QC", "-KD QD")
LINE = "t1>f t1>f t2>f t2>f"


def deal(hours_sealed=0):
    return make.deal_of(POSITION, LINE, opens_at=timezone.now() + timedelta(hours=hours_sealed))


def ended(on, moves="t1>f", **terms):
    game = make.moves(make.game(on, **terms), map(parse_move, moves.split()))
    end_games([game.id], timezone.now())
    return game


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def statuses(client, game):
    paths = f"/replays/{game.id}", f"/api/v1/games/{game.id}/replay"
    return {client.get(path).status_code for path in paths}


def solution_statuses(client, deal):
    return {client.get(f"{root}/deals/{deal.id}/solution").status_code for root in ("", "/api/v1")}


def test_a_replay_holds_the_moves_their_times_and_what_they_turned_up(client):
    game = ended(deal(), "t1>f undo t1>f", owner=make.player("Ada"))
    assert client.get(f"/api/v1/games/{game.id}/replay").json() == {
        "name": "Ada",
        "start": view(POSITION),
        "moves": ["t1>f", "undo", "t1>f"],
        "times_ms": [1000, 2000, 3000],
        "turned_up": {"1": ["KC"], "3": ["KC"]},
    }
    assert '"KD"' not in client.get(f"/replays/{game.id}").text


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_a_recording_names_exactly_the_cards_that_the_player_saw(rules):
    def named(written):
        piles = [
            *written.get("tableau", [written.get("layout")]),
            written["waste"],
            written["stock"],
        ]
        return {card for pile in piles for card in pile if card}

    start, random, moves = shuffle(rules, "replay"), Random(1), []
    history, seen = History(start), named(view(start))
    while len(moves) < 12 and (
        legal := [m for m in legal_moves(history.position) if m.source != "f"]
    ):
        moves.append(random.choice(legal))
        history.play(moves[-1])
        seen |= named(view(history.position))
    recording = record(start, moves).model_dump()
    assert named(recording["start"]).union(*recording["turned_up"].values()) == seen


def test_a_running_game_has_no_replay_even_for_its_player():
    game = make.game(deal())
    assert statuses(signed_in(game.player), game) == {409}


def test_until_its_deal_opens_a_replay_is_for_its_own_player_alone(client, time_machine):
    game = ended(deal(hours_sealed=1))
    own = signed_in(game.player)
    assert statuses(own, game) == {200}
    assert game.deal_id not in own.get(f"/replays/{game.id}").text
    assert statuses(client, game) == statuses(signed_in(make.player()), game) == {403}
    time_machine.move_to(game.deal.opens_at)
    assert statuses(client, game) == {200}


def test_a_game_that_ended_before_it_was_dealt_shows_no_card():
    counting_down = make.game(deal(1), opens_at=timezone.now() + timedelta(hours=1))
    waiting = new_game(counting_down.player, "practice", POSITION.rules, None)
    end_games([counting_down.id, waiting.id], timezone.now())
    own = signed_in(waiting.player)
    assert statuses(own, counting_down) == statuses(own, waiting) == {404}


@pytest.mark.parametrize("id", ["nothing", "%00", "x" * 500])
def test_an_unknown_link_is_not_found(client, id):
    for path in ("/replays/{}", "/api/v1/games/{}/replay", "/api/v1/deals/{}/solution"):
        assert client.get(path.format(id)).status_code == 404


def test_a_hidden_player_is_not_named(client):
    game = ended(deal(), owner=make.player("Rude Name", is_hidden=True))
    assert "Rude Name" not in client.get(f"/replays/{game.id}").text


def test_the_longest_game_makes_a_small_replay(client):
    game = make.moves(make.game(shuffle(VARIANTS["klondike-3"], "long")), [DEAL] * MAX_MOVES)
    response = client.get(f"/api/v1/games/{game.id}/replay")
    assert len(response.json()["moves"]) == MAX_MOVES
    assert len(response.content) < 50 * MAX_MOVES


def test_a_solution_opens_with_its_deal(client, time_machine):
    sealed = deal(hours_sealed=1)
    assert solution_statuses(client, sealed) == {404}
    assert solution_statuses(client, make.deal_of(POSITION, LINE, in_pool=True)) == {404}
    time_machine.move_to(sealed.opens_at)
    assert solution_statuses(client, sealed) == {200}
    assert client.get(f"/api/v1/deals/{sealed.id}/solution").json()["moves"] == LINE.split()


def test_a_plain_shuffle_has_no_solution(client):
    assert solution_statuses(client, make.deal_of(POSITION, opens_at=timezone.now())) == {404}


@pytest.mark.parametrize("root", ["", "/api/v1"])
def test_the_solution_of_a_deal_in_play_costs_the_mark_of_a_hint(root):
    game = make.game(deal())
    others = make.game(game.deal)
    client = Client(headers={"Authorization": f"Bearer {issue_token(game.player)}"})
    assert solution_statuses(client, game.deal) == {409}
    assert client.post(f"{root}/deals/{game.deal_id}/solution", follow=True).status_code == 200
    assert list(game.deal.game_set.filter(hinted=True)) == [game]
    assert solution_statuses(signed_in(others.player), game.deal) == {409}


def test_a_game_without_hints_keeps_the_solution_shut_until_it_ends():
    game = make.game(deal(), allows_hints=False)
    practice, client = make.game(game.deal, game.player), signed_in(game.player)
    for root in "", "/api/v1":
        assert client.post(f"{root}/deals/{game.deal_id}/solution", follow=True).status_code == 409
    assert not game.player.games.filter(hinted=True).exists()
    end_games([game.id, practice.id], timezone.now())
    assert solution_statuses(client, game.deal) == {200}


def test_a_practice_game_gives_the_link_to_its_deal_only_once_it_is_over():
    game = make.game(deal())
    client, paths = signed_in(game.player), (f"/games/{game.id}", f"/games/{game.id}/outcome")
    assert not any(game.deal_id in client.get(path).text for path in paths)
    end_games([game.id], timezone.now())
    assert game.deal_id in client.get(paths[1]).text

from datetime import timedelta
from itertools import chain

import orjson
import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.deletion import delete_account, remove_idle_guests
from games.accounts.export import export_of
from games.cards.engine.moves import parse_move
from games.cards.engine.steps import play_all
from games.players.models import Player
from games.players.services import on_merge
from games.puzzles import services
from games.puzzles.models import Puzzle, PuzzleAttempt, PuzzleRating
from tests import make
from tests.puzzles.cases import (
    CELLS_FULL,
    CELLS_FULL_ANSWER,
    CRAMPED,
    CRAMPED_ANSWER,
    PINNED_ANSWER,
    client_of,
    give_up,
    send,
    stored,
)
from tests.threads import together

pytestmark = pytest.mark.django_db


def offered(client, query=""):
    return client.get(f"/puzzles{query}")["Location"].rpartition("/")[2]


def test_looking_stores_nothing_and_gives_no_answer_away(client):
    puzzle = stored()
    page = client.get("/puzzles", follow=True).text
    assert "Stewart" in page
    assert not any(secret in page for secret in [puzzle.trap, r"t2\u003Et1", *puzzle.book])
    assert not Player.objects.exists()
    assert not PuzzleAttempt.objects.exists()


@pytest.mark.parametrize("moves", ["t1>t3 t4>t5", "t4>t5 t1>t3", " T1>T3\r\n t4>t5 "])
def test_a_visitor_solves_it_as_a_guest_by_any_line_that_wins(client, moves):
    puzzle = stored()
    first = send(client, puzzle, moves.split()[0]).json()
    assert (first["status"], first["result"], first["line"]) == ("playing", None, [])
    assert first["automatic"]
    last = send(client, puzzle, moves).json()
    assert (last["status"], last["result"]["solved"]) == ("solved", True)
    assert Player.objects.get().is_guest


def test_a_puzzle_of_steve_is_solved_by_emptying_a_pile(client):
    puzzle, moves = stored(CRAMPED), CRAMPED_ANSWER.split()
    statuses = [send(client, puzzle, " ".join(moves[:n])).json()["status"] for n in range(1, 5)]
    assert statuses == ["playing", "playing", "playing", "solved"]


def test_a_puzzle_of_freecell_is_solved_by_freeing_a_cell(client):
    puzzle, moves = stored(CELLS_FULL), CELLS_FULL_ANSWER.split()
    statuses = [send(client, puzzle, " ".join(moves[:n])).json()["status"] for n in range(1, 6)]
    assert statuses == ["playing"] * 4 + ["solved"]
    assert send(client, puzzle, puzzle.trap).json()["buried"]


def test_a_wrong_move_is_refuted_by_a_line_that_can_be_played(client):
    puzzle = stored()
    answer = send(client, puzzle, "t2>t1").json()
    assert (answer["status"], answer["buried"]) == ("failed", {"card": "TC", "pile": "t1"})
    end = play_all(puzzle.position, map(parse_move, ["t2>t1", *chain(*answer["line"])]))
    assert [pile for pile in end.tableau if pile] == [("TC", "QC", "JC"), ("KC",)]


@pytest.mark.parametrize(("moves", "sign"), [(PINNED_ANSWER, 1), ("t2>t1", -1)])
def test_the_player_and_the_puzzle_are_rated_against_each_other_once(client, moves, sign):
    puzzle = stored(mu=1500)
    answer = send(client, puzzle, moves).json()
    assert send(client, puzzle, moves).json() == answer
    for retry in PINNED_ANSWER, "t2>t1":
        assert send(client, puzzle, retry).json()["result"] == answer["result"]
    give_up(client, puzzle)
    rating, rival = PuzzleRating.objects.get(), Puzzle.objects.get()
    assert sign * (rating.mu - 1500) > 0 > sign * (rival.mu - 1500)
    assert (rating.tries, rival.tries) == (1, 1)
    assert answer["result"]["change"] == round(rating.mu) - 1500


@pytest.mark.django_db(transaction=True)
def test_answers_that_come_together_are_each_rated_once():
    puzzle, players = stored(), [make.player(), make.player()]
    moves = services.read_moves(PINNED_ANSWER)
    together(*[lambda each=each: services.play(each, puzzle, moves) for each in players * 2])
    assert Puzzle.objects.get().tries == 2
    assert [rating.tries for rating in PuzzleRating.objects.all()] == [1, 1]


def test_there_is_no_undo_by_a_reload_or_a_second_tab(client):
    puzzle = stored()
    send(client, puzzle, "t4>t5")
    setup = client.get("/puzzles", follow=True).context["setup"]
    assert (setup["moves"], setup["view"]["tableau"][3]) == (["t4>t5"], [])
    assert send(client, puzzle, "t1>t3").status_code == 409
    assert send(client, puzzle, "t4>t5 undo").status_code == 400
    assert PuzzleAttempt.objects.get().moves == "t4>t5"


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("", "no move"),
        ("jump", "is not a move"),
        ("t3>t1", "does not take"),
        ("t2>t1 t4>t5", "is over"),
        ("t1>t3 " * 201, "200 moves at most"),
    ],
    ids=range(5),
)
def test_bad_moves_are_refused_and_cost_nothing(client, moves, cause):
    refusal = send(client, stored(), moves)
    assert refusal.status_code == 400
    assert cause in refusal.json()["detail"]
    assert not PuzzleAttempt.objects.exists()


def test_giving_up_is_a_miss_and_shows_a_win(client):
    puzzle = stored()
    answer = give_up(client, puzzle).json()
    assert answer["result"]["solved"] is False
    assert answer["result"]["change"] < 0
    assert play_all(puzzle.position, map(parse_move, chain(*answer["line"]))).is_won


def test_a_move_needs_the_pages_token():
    assert send(Client(enforce_csrf_checks=True), stored(), "t1>t3").status_code == 403


def test_the_next_puzzle_fits_the_player_and_is_new_to_them():
    ladder = {mu: stored(mu=mu).id for mu in range(600, 2400, 100)}
    strong, weak = client_of(make.player()), client_of(make.player())
    assert offered(strong) == offered(weak) == ladder[1200]
    met = {}
    for client, moves in (strong, PINNED_ANSWER), (weak, "t2>t1"):
        met[client] = []
        for _ in range(4):
            puzzle = Puzzle.objects.get(id=offered(client))
            met[client].append(next(mu for mu, id in ladder.items() if id == puzzle.id))
            send(client, puzzle, moves)
        assert len(set(met[client])) == 4
    assert met[strong][-1] > 1400
    assert met[weak][-1] < 1000


def test_the_game_stays_the_same_until_another_is_chosen(client):
    steve, stewart, another = stored(CRAMPED), stored(mu=1200), stored(mu=2000)
    assert (offered(client), offered(client, "?game=Stewart")) == (steve.id, stewart.id)
    give_up(client, stewart)
    assert (offered(client), offered(client, "?game=steve")) == (another.id, steve.id)


def test_freecell_is_offered_only_to_one_who_asks_for_it_or_has_just_played_it(client):
    freecell, player = stored(CELLS_FULL), make.player()
    assert client.get("/puzzles").status_code == 200  # A headline game's is waited for.
    steve = stored(CRAMPED)
    assert (offered(client), offered(client, "?game=freecell")) == (steve.id, freecell.id)
    make.game(freecell.position, player)
    assert offered(client_of(player)) == freecell.id


def test_with_no_puzzle_the_page_says_whether_one_is_coming(client):
    assert client.get("/puzzles")["Refresh"] == "3"
    relative = client.get("/puzzles?game=martha")
    assert "only from mistakes" in relative.text
    assert "Refresh" not in relative
    assert "no puzzles of Spider" in client.get("/puzzles?game=spider-2").text
    assert client.get("/puzzles?game=chess").status_code == 404
    assert client.get("/puzzles/nothing").status_code == 404


def test_signing_in_brings_a_guests_puzzles_and_the_accounts_own_stand():
    guest, account, both, steve = make.guest(), make.player(), stored(), stored(CRAMPED)
    send(client_of(account), both, PINNED_ANSWER)
    for puzzle in both, steve:
        give_up(client_of(guest), puzzle)
    on_merge(guest, account)
    guest.delete()
    results = dict(account.puzzle_attempts.values_list("puzzle", "solved"))
    assert results == {both.id: True, steve.id: False}
    ratings = dict(account.puzzle_ratings.values_list("variant", "mu"))
    assert ratings["steve"] < 1500 < ratings["stewart"]


def test_puzzles_are_exported_and_deleted_with_an_account_and_keep_a_guest():
    account, guest, puzzle, now = make.player(), make.guest(), stored(), timezone.now()
    for player in account, guest:
        send(client_of(player), puzzle, PINNED_ANSWER)
    export = orjson.loads(export_of(account, now))
    assert [each["moves"] for each in export["puzzles"]] == [PINNED_ANSWER]
    assert [each["tries"] for each in export["puzzle_ratings"]] == [1]
    assert delete_account(account, now)
    assert remove_idle_guests(now + timedelta(days=30)) == 0
    assert PuzzleAttempt.objects.get().player == PuzzleRating.objects.get().player == guest

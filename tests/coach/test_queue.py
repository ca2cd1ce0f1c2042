import subprocess
import sys
from itertools import chain, repeat

import pytest
from django.utils import timezone

from games.coach import queue, searching, services
from games.coach.advising import advise_once
from games.coach.models import Inquiry
from games.coach.searching import search_once
from games.deals.models import Deal
from games.players.credentials import issue_token
from tests import make
from tests.bots import Bot
from tests.coach.cases import SOLUTION, TRAP, answer, ask, assert_has, finished, play, running, work
from tests.positions import UNDECIDED
from tests.servers import eventually
from tests.threads import together

LOST_EARLY = "t2>t1 t4>f t4>f t5>f t5>f"


def test_a_hint_goes_ahead_of_a_review_that_is_under_way(db):
    reviewed, hinted = finished(LOST_EARLY), running()
    ask("review", reviewed)
    search_once()
    ask("hint", hinted)
    search_once()
    assert_has(ask("hint", hinted).json(), searching=False, result="won")
    assert_has(ask("review", reviewed).json(), searching=True, result="lost")


def test_a_player_has_one_place_in_the_queue_and_a_hint_takes_it_from_a_review(db):
    reviewed = finished(LOST_EARLY)
    hinted, other = (running(owner=reviewed.player) for _ in range(2))
    ask("review", reviewed)
    assert ask("hint", hinted).status_code == 200
    assert ask("hint", other).status_code == 200  # It gets advice, and no search.
    assert ask("review", reviewed).status_code == 429
    assert [inquiry.game for inquiry in queue.waiting()] == [hinted]
    work()
    assert answer("review", reviewed)["losing_move"] == 1


def assert_is_advised_without_a_search(game):
    assert ask("hint", game).json()["searching"]
    advise_once()
    assert_has(ask("hint", game).json(), searching=False, result="unknown", unproved_move="t1>t3")


def test_past_a_full_queue_a_hint_is_unproved_and_is_proved_when_asked_for_again(db, settings):
    settings.LIMITS = False
    for _ in range(queue.MOST_WAITING):
        assert ask("hint", running()).status_code == 200
    late = running()
    assert_is_advised_without_a_search(late)
    assert ask("hint", running(solution=SOLUTION)).json()["move"] == "t1>t3"
    assert ask("review", finished()).status_code == 200
    work()
    assert answer("hint", late)["move"] == "t1>t3"


def test_too_many_hints_waiting_for_advice_are_refused_and_leave_no_mark(db, monkeypatch):
    monkeypatch.setattr(queue, "MOST_DUE_ADVICE", 1)
    ask("hint", running())
    late = running()
    refusal = ask("hint", late)
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "5")
    late.refresh_from_db()
    assert not late.hinted


def test_one_player_may_ask_and_have_searches_only_so_often(db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    game = running()
    for _ in range(queue.SEARCHES.most):
        queue.SEARCHES.spend(game.player_id)
    for _ in range(services.HINTS.most - 1):
        services.HINTS.spend(game.player_id)
    assert_is_advised_without_a_search(game)
    assert "Too many hints" in ask("hint", play(game, "t1>t3")).json()["detail"]


def test_in_a_crowd_a_hint_that_is_soon_proved_waits_for_no_long_search(db, monkeypatch):
    monkeypatch.setattr(searching, "SHORT_SEARCH", 100)
    monkeypatch.setattr(searching, "MOST_POSITIONS", 200)
    hard, easy = make.game(UNDECIDED), running()
    ask("hint", hard)
    ask("hint", easy)
    search_once()
    search_once()
    assert_has(ask("hint", easy).json(), result="won")
    assert_has(ask("hint", hard).json(), searching=True)
    search_once()
    assert_has(ask("hint", hard).json(), searching=False, result="unknown")


def test_a_search_whose_worker_died_is_taken_up_and_its_late_word_is_ignored(db, time_machine):
    game = running()
    ask("hint", game)
    abandoned = queue.claim(timezone.now())
    assert not search_once()
    time_machine.move_to(timezone.now() + queue.CLAIM)
    hint = answer("hint", game)
    queue.release(abandoned, answer={"seq": 0})
    assert ask("hint", game).json() == hint
    assert hint["result"] == "won"


def test_an_inquiry_that_kills_every_worker_is_given_up(db, time_machine):
    game = running()
    ask("hint", game)
    for _ in range(searching.MOST_SEARCHES):
        assert queue.claim(timezone.now())
        time_machine.move_to(timezone.now() + queue.CLAIM)
    assert_has(answer("hint", game), result="unknown")


def test_a_hint_for_a_position_that_has_been_left_is_not_searched(db):
    game = running()
    ask("hint", game)
    play(game, "t2>t1")
    work()
    assert not Inquiry.objects.get().verdicts
    assert_has(answer("hint", game), seq=1, result="lost", undos=1)


def test_requests_at_once_queue_one_search_and_workers_at_once_claim_it_once(transactional_db):
    game = running()
    assert set(together(*[lambda: ask("hint", game).status_code] * 6)) in ({200}, {200, 429})
    assert queue.waiting().count() == 1
    assert sum(map(bool, together(*[lambda: queue.claim(timezone.now())] * 6))) == 1


def test_a_web_process_does_not_load_the_solver():
    script = (
        "import sys, solitaire_site.asgi, solitaire_site.urls; sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.slow
def test_a_flood_of_hints_fills_the_queue_while_moves_are_played_and_the_pool_fills(
    transactional_db, serve
):
    # The first is soon won. Each of the rest takes the worker all the time that a search may have.
    hard = map(make.game, chain([TRAP], repeat(UNDECIDED)))
    played, pool = running(), Deal.objects.filter(in_pool=True)
    with serve(worker=True) as site:

        def flood():
            """New players ask for new searches, until the queue is full."""
            while queue.waiting().count() < queue.MOST_WAITING:
                game = next(hard)
                reply = Bot(site.url, issue_token(game.player)).post(f"/games/{game.id}/hint")
                assert reply.status_code == 200
            return True

        with Bot(site.url, issue_token(played.player)).join(played.id) as line:
            for seq, move in enumerate(SOLUTION.split(), 1):
                flood()
                assert line.move(seq, move)["type"] == "ack"

        def stays_flooded_until(rows):
            eventually(lambda: flood() and rows.exists(), 300)

        stays_flooded_until(Inquiry.objects.filter(answer__result="won"))
        pool.delete()
        stays_flooded_until(pool)
        assert "Traceback" not in site.output

from datetime import timedelta

import pytest
from django.utils import timezone

from games.cards.engine.rules import FREECELL, HEADLINE, STEVE, STEWART
from games.coach.models import Mistake
from games.puzzles import supply
from games.puzzles.models import Puzzle, PuzzleRating
from games.puzzles.supply import examine_a_mistake, mine_a_puzzle, unsaved_puzzle
from tests import make
from tests.coach.cases import answer, finished
from tests.puzzles.cases import (
    CELLS_FULL,
    CRAMPED,
    PINNED,
    client_of,
    give_up,
    proved,
    send,
    stored,
)

pytestmark = pytest.mark.django_db


def test_mining_takes_the_games_in_turn_and_stops_until_somebody_needs_more(
    monkeypatch, django_assert_num_queries
):
    cases = {STEVE: CRAMPED, STEWART: PINNED, FREECELL: CELLS_FULL}
    monkeypatch.setattr(supply, "mine", lambda rules, seed: proved(cases[rules]))

    def mined(**among):
        before = set(Puzzle.objects.all())
        return mine_a_puzzle(**among) and (set(Puzzle.objects.all()) - before).pop().variant

    assert [mined(among=HEADLINE) for _ in range(7)] == ["steve", "stewart"] * 3 + [False]
    assert [mined() for _ in range(4)] == ["freecell"] * 3 + [False]
    with django_assert_num_queries(3):
        assert not mine_a_puzzle()
        assert not examine_a_mistake()
    give_up(client_of(make.player()), Puzzle.objects.filter(variant="stewart").first())
    assert [mined() for _ in range(3)] == ["stewart", "stewart", False]
    PuzzleRating.objects.update(tries=5)
    monkeypatch.setattr(supply, "MOST", 5)
    assert not mine_a_puzzle()


def test_a_puzzle_that_chance_seldom_solves_starts_with_a_higher_rating():
    assert unsaved_puzzle(proved(PINNED)).mu < unsaved_puzzle(proved(CRAMPED)).mu


def test_a_reviewed_mistake_comes_back_first_to_its_player_alone_and_unrated(client):
    mined, game = stored(), finished("t2>t1")
    answer("review", game)
    assert examine_a_mistake()
    assert not examine_a_mistake()
    own, player = Puzzle.objects.get(game=game), client_of(game.player)
    assert player.get("/puzzles")["Location"] == own.get_absolute_url()
    for other in client, client_of(make.player()):
        assert other.get("/puzzles")["Location"] == mined.get_absolute_url()
        assert other.get(own.get_absolute_url()).status_code == 404
        assert give_up(other, own).status_code == 404

    result = send(player, own, "t1>t3").json()["result"]
    assert result == {"solved": True, "change": None, "trap": "t2>t1"}
    assert not PuzzleRating.objects.exists()
    assert player.get("/puzzles")["Location"] == mined.get_absolute_url()

    Mistake.objects.create(game=game, seq=1, better="t1>t3")
    assert examine_a_mistake()
    assert Puzzle.objects.get(game=game) == own


def test_a_mistake_waits_until_its_deal_is_open(time_machine):
    opens_at = timezone.now() + timedelta(days=1)
    Mistake.objects.create(game=finished("t2>t1", opens_at=opens_at), seq=1, better="t1>t3")
    assert not examine_a_mistake()
    time_machine.move_to(opens_at)
    assert examine_a_mistake()
    assert Puzzle.objects.count() == 1


def test_a_mistake_that_cannot_be_proved_is_dropped():
    Mistake.objects.create(game=finished("t1>t3"), seq=1, better="t4>f")
    assert examine_a_mistake()
    assert not Puzzle.objects.exists()
    assert not Mistake.objects.exists()

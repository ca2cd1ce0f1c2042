import pytest

from games.cards.engine.moves import parse_move
from games.play.endings import end_games
from games.play.journal import Commit, write
from games.play.models import LoggedMove
from games.play.playthrough import Playthrough
from tests import make
from tests.positions import ending

pytestmark = pytest.mark.django_db


def entry():
    playthrough = Playthrough(make.game(ending("stewart", "KD", "QD")))
    playthrough.play(parse_move("t2>f"), 10)
    return Commit(playthrough.game, [(playthrough.game.id, 1, "t2>f", 10)])


def test_a_move_judged_before_its_game_ended_is_not_stored_but_its_neighbours_are():
    late, good = entry(), entry()
    end_games([late.game.id], late.game.opens_at)
    assert write([late, good]) == [False, True]
    assert [move.game_id for move in LoggedMove.objects.all()] == [good.game.id]


def test_an_entry_that_breaks_a_constraint_fails_alone():
    bad, good = entry(), entry()
    LoggedMove.objects.create(game=bad.game, seq=1, move="deal", at_ms=0)
    failure, success = write([bad, good])
    assert isinstance(failure, Exception)
    assert success is True
    bad.game.refresh_from_db()
    assert bad.game.seq == 0

"""A daily's clock through an outage, and what the moves that were kept through it cost."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.cards.engine.moves import UNDO, parse_move
from games.live.clock import RETURN_TIME
from games.play.models import Game
from games.play.pausing import USUAL_PACE_MS, pause_games
from tests import dailies, make
from tests.deals.runs import run

pytestmark = dailies.afternoon

IDLING = [parse_move("t1>f"), UNDO]
OUTAGE = timedelta(seconds=90)


@pytest.fixture
def game(transactional_db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return dailies.start(make.player()).game


@pytest.fixture
def after_outage(local_bot, game, time_machine):
    """Plays so many moves, three seconds apart. Then the site goes down, and is back."""

    def after_outage(moves, length=OUTAGE):
        if moves:
            make.moves(game, IDLING * (moves // 2), gap_ms=3000)
        time_machine.shift(3 * moves)
        since = timezone.now()
        time_machine.shift(length)
        for _ in range(2):  # As two servers may.
            pause_games(since, timezone.now())
        return local_bot(game.player).join(game.id)

    return after_outage


def clock_of(line):
    line.send("sync")
    return line.next("state")["elapsed_ms"]


def test_the_clock_stands_still_and_the_day_closes_when_it_would_have(after_outage, game):
    with after_outage(10) as line:
        assert line.state["elapsed_ms"] == 30_000
    assert Game.objects.get().closes_at == game.closes_at


def test_each_kept_move_costs_the_players_own_pace(after_outage, game, time_machine):
    with after_outage(10) as line:
        line.play(IDLING * 2, first=11)
        assert clock_of(line) == 42_000
        time_machine.shift(RETURN_TIME + timedelta(seconds=1))
        line.play(dailies.SOLUTION.split(), first=15)
    assert Game.objects.get().score_ms == 43_000


def test_kept_moves_cost_no_more_than_the_pause(after_outage):
    with after_outage(10, timedelta(seconds=4)) as line:
        line.play(IDLING * 10, first=11)
        assert clock_of(line) == 30_000 + 14_000


def test_waiting_until_the_clock_runs_does_not_make_them_free(after_outage, time_machine):
    with after_outage(10) as line:
        time_machine.shift(RETURN_TIME + timedelta(seconds=1))
        line.play(IDLING * 3, first=11)
        assert clock_of(line) == 31_000 + 5 * 3000


@pytest.mark.parametrize("has_par", [True, False])
def test_before_ten_moves_the_pace_is_the_pars(after_outage, game, has_par):
    for level in range(1, 6) if has_par else ():
        run(game.deal, level, gap_ms=700)
    with after_outage(2) as line:
        line.play(IDLING, first=3)
        assert clock_of(line) == 6000 + 2 * (700 if has_par else USUAL_PACE_MS)


def test_a_practice_game_and_a_daily_that_has_shown_no_card_are_left_alone(game):
    make.game(game.deal)
    Game.objects.filter(id=game.id).update(opens_at=None)
    pause_games(timezone.now(), timezone.now() + OUTAGE)
    assert not Game.objects.exclude(resumes_at=None).exists()

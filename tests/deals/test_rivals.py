import subprocess
import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from games.cards.engine.rules import KLONDIKE, MARTHA, STEWART
from games.cards.solver.verdict import Difficulty, Proof
from games.deals import pool
from games.deals.models import Deal
from games.deals.rivals import RESERVE, par_of, run_log, take_for_one, take_unseen, unseen
from games.deals.services import reusable_deals, take
from tests import make
from tests.deals.runs import rival_deal, run
from tests.positions import ending

pytestmark = pytest.mark.django_db


def short_deal():
    return make.deal_of(ending("stewart", "KC", "KD"), "t1>f t2>f")


def race_alone(player, races):
    start, deals = timezone.now(), []
    for number in range(races):
        had = Deal.objects.filter(game__player=player)
        deals.append(take_for_one(STEWART, had, start + timedelta(seconds=number)))
        make.game(deals[-1], player)
    return deals


def test_an_unseen_deal_is_given_once_and_is_closed_to_everything_else():
    deal = rival_deal(short_deal())
    assert take(STEWART) is None
    assert not reusable_deals(STEWART, "", timezone.now())
    assert take_unseen(MARTHA) is None
    assert [take_unseen(STEWART), take_unseen(STEWART)] == [deal, None]
    assert take_for_one(STEWART, Deal.objects.none(), timezone.now()) is None
    assert [ms for _, ms in run_log(deal.id, 5)] == [1000, 2000]


def test_many_races_in_a_row_never_wait_and_leave_unseen_deals_for_tournaments():
    for _ in range(RESERVE + 3):
        rival_deal(short_deal())
    deals = race_alone(make.player(), 9)
    assert len(set(deals)) == 3
    assert deals == deals[:3] * 3
    assert unseen(STEWART).count() == RESERVE
    assert take_unseen(STEWART) not in deals


def test_a_reused_deal_is_new_to_the_player_if_any_is():
    for _ in range(RESERVE + 2):
        rival_deal(short_deal())
    player = make.player()
    [own], [others] = race_alone(player, 1), race_alone(make.player(), 1)
    assert race_alone(player, 1) == [others] != [own]


def test_practice_is_never_given_a_deal_that_a_race_may_be_reusing():
    kept, free = rival_deal(short_deal()), short_deal()
    Deal.objects.update(opens_at=(now := timezone.now()))
    assert take_for_one(STEWART, Deal.objects.none(), now) == kept
    assert list(reusable_deals(STEWART, "", now)) == [free]


def test_a_new_sites_only_deal_serves_any_number_of_races():
    deal = rival_deal(short_deal())
    assert race_alone(make.player(), 3) == [deal] * 3


def test_par_is_the_time_of_the_weakest_level_that_wins():
    deal = short_deal()
    run(deal, 1, moves=deal.moves[:1])
    assert par_of(deal.id) is None
    run(deal, 3, gap_ms=1000)
    run(deal, 2, gap_ms=4000)
    assert (par_of(deal.id).level, par_of(deal.id).ms) == (2, 8000)


@pytest.mark.slow
def test_the_worker_gives_each_game_a_deal_with_every_levels_run_before_any_a_second(monkeypatch):
    def prove_fair(rules, seed, grades):
        return Proof(seed, ending(rules.id, "KC"), (), Difficulty.EASY)

    monkeypatch.setattr(pool, "prove_fair", prove_fair)
    monkeypatch.setattr(pool, "GAMES", (STEWART, MARTHA, KLONDIKE))
    games, counts = (STEWART, MARTHA), []
    while pool.top_up_rivals(played=["stewart", "martha"]):
        counts.append([unseen(rules).count() for rules in games])
    assert (counts[:2], counts[-1]) == ([[1, 0], [1, 1]], [8, 4])
    assert not unseen(KLONDIKE)  # Nobody is playing it.
    runs = take_unseen(MARTHA).runs.order_by("level")
    assert [(each.level, each.moves) for each in runs] == [(level, "t1>f") for level in range(1, 6)]


@pytest.mark.slow
@pytest.mark.sqlite
def test_reading_runs_does_not_load_numba():
    check = (
        "import django, sys; django.setup(); "
        "import games.deals.rivals; sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], check=True)

from datetime import timedelta
from itertools import cycle

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.cards.engine.moves import DEAL
from games.cards.engine.rules import STEWART, VARIANTS
from games.cards.engine.shuffle import deal
from games.cards.solver.verdict import Difficulty, Proof
from games.deals import pool
from games.deals.models import Deal
from games.deals.services import (
    plain_shuffle,
    pooled,
    race_reserve,
    reusable_deals,
    take,
    take_for_practice,
)
from games.fairplay.examining import examine_a_game
from games.operations import worker
from games.practice import services as practice
from games.races.models import Seat
from games.races.services.rooms import open_room
from tests import make
from tests.positions import ending

pytestmark = pytest.mark.django_db

MARTHA = VARIANTS["martha"]


@pytest.fixture
def quick_proofs(monkeypatch):
    grades = cycle(Difficulty)

    def prove_fair(rules, seed, wanted):
        grade = next(grade for grade in grades if grade in wanted)
        return Proof(seed, deal(rules, seed), (DEAL,), grade)

    monkeypatch.setattr(pool, "prove_fair", prove_fair)


def filled(rules):
    while pool.top_up(among=(rules,)):
        pass
    return pooled(rules).count()


def test_a_pool_follows_demand_for_one_grade_and_stays_bounded(quick_proofs, time_machine):
    assert (filled(MARTHA), filled(STEWART)) == (3, 6)
    sizes = []
    for _ in range(40):
        assert take(MARTHA, "easy", opens_at=timezone.now())
        sizes.append(filled(MARTHA))
    assert (sizes[:2], sizes[-1], filled(STEWART)) == ([6, 9], 30, 6)
    time_machine.move_to(timezone.now() + timedelta(days=2))
    take(MARTHA, "easy")
    assert not pool.top_up(among=(MARTHA,))


@pytest.mark.parametrize("grade", ["", "hard"])
def test_a_rush_on_a_new_site_gets_deals_before_the_worker_has_proved_more(quick_proofs, grade):
    filled(STEWART)
    assert all(practice.start(make.player(), STEWART, timezone.now(), grade) for _ in range(30))
    assert open_room(make.player(), STEWART, timezone.now(), 2).race.deal_id


def test_examinations_wait_for_no_other_work():
    assert examine_a_game in dict(worker.JOBS)


def fill(each):
    for grade in [*Difficulty] * each:
        make.deal_of(ending("martha", "KC"), "t1>f", difficulty=grade, in_pool=True)


@pytest.mark.parametrize("grade", ["", "hard"])
def test_one_players_practice_leaves_deals_for_races_and_keeps_its_grade(grade):
    fill(10)
    player = make.player()
    deals = [practice.start(player, MARTHA, timezone.now(), grade).deal for _ in range(45)]
    assert Deal.objects.filter(in_pool=True).count() >= race_reserve(MARTHA, timezone.now()) == 15
    assert len(set(deals[:10])) == 10
    assert not grade or {deal.difficulty for deal in deals} == {grade}
    assert open_room(make.player(), MARTHA, timezone.now(), 2).race.deal_id


def test_practice_takes_from_the_reserve_only_until_it_has_a_few_deals_to_reuse():
    fill(4)
    for _ in range(10):  # Demand, and so a reserve that is larger than the pool.
        plain_shuffle(MARTHA, timezone.now())
    for grade in "easy", "hard":
        taken = [take_for_practice(MARTHA, grade, timezone.now()) for _ in range(4)]
        assert [deal and deal.difficulty for deal in taken] == [grade, grade, grade, None]


def test_deals_that_only_the_solver_has_won_are_neither_offered_nor_counted(monkeypatch):
    position, now = ending("martha", "KC"), timezone.now()
    make.deal_of(position, "t1>f", difficulty="easy", proof_version=1, in_pool=True)
    make.deal_of(position, "t1>f", difficulty="easy", proof_version=1, opens_at=now)
    assert take(MARTHA) is take_for_practice(MARTHA, "easy", now) is None
    assert not reusable_deals(MARTHA, "", now)
    monkeypatch.setattr(pool, "prove_fair", lambda *_: Proof("new", position, (), Difficulty.EASY))
    assert pool.top_up(floor=1, among=(MARTHA,))
    assert take(MARTHA).seed == "new"


def test_the_worker_proves_first_for_the_races_that_have_waited_longest(monkeypatch):
    proved = []

    def prove_fair(rules, seed, grades):
        proved.append(rules.id)
        return Proof(seed, ending(rules.id, "KC"), (), Difficulty.EASY)

    monkeypatch.setattr(pool, "prove_fair", prove_fair)
    open_room(make.player(), VARIANTS["klondike"], timezone.now(), 2)  # Nobody is there.
    waiting = [open_room(make.player(), r, timezone.now(), 2) for r in (MARTHA, STEWART, MARTHA)]
    Seat.objects.filter(id__in=[seat.id for seat in waiting]).update(ready=True)
    for _ in range(4):
        worker.prove_a_deal()
    assert proved == ["martha", "martha", "stewart", "steve"]


@pytest.mark.sqlite
@pytest.mark.parametrize("grade", ["", "easy"])
def test_taking_a_deal_reads_only_the_pool_however_many_have_been_played(grade):
    fill(10)
    with CaptureQueriesContext(connection) as queries:
        take_for_practice(MARTHA, grade, timezone.now())
    count, _demand, choose, _update = [query["sql"] for query in queries]
    for sql in count, choose:
        assert "INDEX pool " in str(
            connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()
        )

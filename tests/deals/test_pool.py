from itertools import cycle

import pytest

from games.deals import pool
from games.deals.models import Deal
from games.deals.services import take
from games.engine.rules import VARIANTS
from games.solver.verdict import Difficulty, Proof
from tests.positions import ending

pytestmark = pytest.mark.django_db

MARTHA = VARIANTS["martha"]


def test_the_pool_keeps_up_with_players_who_all_want_one_grade_and_stays_bounded(monkeypatch):
    position, grades = ending("martha", "KC"), cycle(Difficulty)
    monkeypatch.setattr(pool, "prove", lambda _, seed: Proof(seed, position, (), next(grades)))
    for _ in range(40):
        while pool.top_up(among=(MARTHA,)):
            pass
        assert take(MARTHA, "easy")
    assert Deal.objects.filter(in_pool=True).count() <= 60

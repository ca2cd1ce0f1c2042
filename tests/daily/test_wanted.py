"""The worker's side of a day that is asked for."""

import pytest

from games.daily.models import Daily, WantedDaily
from games.deals.models import Deal
from games.play.endings import follow_up
from games.progress.models import Summary
from games.progress.updates import update_progress
from tests import dailies, make

pytestmark = [pytest.mark.django_db, pytest.mark.slow, dailies.afternoon]


def picked():
    from games.daily.picking import pick_wanted  # Numba is slow to import.

    return [pick_wanted(), pick_wanted()] == [True, False]


def test_an_archive_day_is_picked_once_it_is_opened(client):
    client.get(path := "/daily/stewart/2027-03-01")
    assert picked()
    page = client.get(path)
    assert f'action="/deals/{Daily.objects.get().deal_id}"' in page.text
    assert "Refresh" not in page


def test_a_par_that_is_found_late_reaches_the_games_already_counted():
    attempt = dailies.result(make.player(), ago=5)
    update_progress()
    WantedDaily.objects.create(variant="stewart", date=attempt.daily.date)
    assert picked()
    follow_up([attempt.game_id])
    update_progress()
    assert Summary.objects.get().par_ms == Deal.objects.get().runs.get(won=True).ms

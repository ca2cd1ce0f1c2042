"""Each day is played through the pages, by browsers that keep their cookies."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.deletion import delete_account
from games.fairplay.models import Origin, Previewer
from games.fairplay.previews import list_previewers
from games.play.models import Game
from games.play.services import start_clock
from tests import dailies, make

pytestmark = [pytest.mark.django_db, dailies.afternoon]

HOME, SAFARI = "192.0.2.7", "Mozilla/5.0 (iPad) Version/17.4 Safari/604.1"


def browser(player=None, address=HOME, agent=SAFARI):
    client = Client(REMOTE_ADDR=address, headers={"User-Agent": agent})
    if player:
        client.force_login(player)
    return client


@pytest.fixture
def live(time_machine):
    """Runs so many days. On each, `turns` gives the browsers that play, one after another."""

    def live(turns, days=6, minutes=10):
        for _ in range(days):
            tomorrow = timezone.now() + timedelta(days=1)
            dailies.daily()
            for client in turns():
                id = client.post("/daily/stewart").url.rpartition("/")[2]
                start_clock(Game.objects.get(id=id))
                time_machine.shift(timedelta(minutes=minutes))
            list_previewers()
            time_machine.move_to(tomorrow)
        return [each.player for each in Previewer.objects.filter(dismissed=False)]

    return live


def test_an_account_that_follows_a_one_off_guest_day_after_day_is_listed_and_no_more(live, client):
    own = browser(cheat := make.player("Early Bird"))
    assert live(lambda: [browser(), own], days=4) == []
    assert live(lambda: [browser(), own], days=2) == [cheat]
    assert cheat.attempts.filter(ranked=True, listed=True, struck=False).count() == 6
    client.force_login(make.player(is_staff=True, is_superuser=True))
    assert "Early Bird" in client.get("/admin/fairplay/previewer/").text
    page = f"/admin/fairplay/previewer/{Previewer.objects.get().id}/change/"
    assert "<td>2027-03-15</td>" in client.get(page).text
    client.post(page)
    assert live(lambda: [browser(), own], days=4) == []
    assert live(lambda: [browser(), own], days=1) == [cheat]
    delete_account(cheat, timezone.now())
    assert not Previewer.objects.exists()


@pytest.mark.parametrize("case", ["elsewhere", "other browser", "regular", "after", "hours before"])
def test_a_guest_who_does_not_fit_lists_nobody(live, case):
    own, regular = browser(make.player()), browser()
    turns = {
        "elsewhere": lambda: [browser(address="192.0.2.8"), own],
        "other browser": lambda: [browser(agent="Firefox/130.0"), own],
        "regular": lambda: [regular, own],
        "after": lambda: [own, browser()],
        "hours before": lambda: [browser(), own],
    }
    assert live(turns[case], minutes=120 if case == "hours before" else 10) == []


@pytest.mark.parametrize("accounts", [1, 15])
def test_a_classroom_of_thirty_behind_one_address_lists_nobody(live, accounts):
    pupils = [browser(make.player()) for _ in range(accounts)]

    def lesson():  # The other computers forget their guests each night, and always start first.
        return [*(browser() for _ in range(30 - accounts)), *pupils]

    assert live(lesson, days=5, minutes=0.1) == []


@pytest.mark.parametrize("adults", [1, 2])
def test_a_family_on_one_tablet_lists_nobody(live, adults):
    tablet, parents = browser(), [make.player() for _ in range(adults)]

    def evening():
        yield tablet  # A child, as a new guest.
        for parent in parents:
            tablet.post("/signout")
            tablet.force_login(parent)
            yield tablet
        tablet.post("/signout")

    assert live(evening, days=8) == []


def test_only_hashes_are_kept_and_for_less_than_two_weeks(live, time_machine):
    own = browser(make.player())
    for path in "/fair-play", "/account":
        assert "a keyed hash of your network" in own.get(path).text
    live(lambda: [own], days=2)
    stored = str([*Origin.objects.values()])
    assert (HOME in stored, "Safari" in stored) == (False, False)
    assert len({*Origin.objects.values_list("network")}) == 2
    time_machine.move_to(Origin.objects.latest("at").at + timedelta(days=13, hours=22))
    list_previewers()
    assert not Origin.objects.exists()

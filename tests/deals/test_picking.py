from datetime import date, timedelta

import pytest

from games.cards.engine.rules import MARTHA, STEWART
from games.daily.days import close_of
from games.daily.models import Daily, WantedDaily
from games.daily.picking import pick_missing, pick_wanted
from games.deals.rivals import par_of
from tests import make
from tests.positions import ending

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

MONDAY = date(2027, 3, 1)


def test_the_same_secret_picks_the_same_deal_and_a_stored_one_stays(settings):
    def pick(day):
        Daily.objects.all().delete()
        assert pick_missing([day], among=(STEWART,))
        assert not pick_missing([day], among=(STEWART,))
        deal = Daily.objects.get().deal
        assert deal.opens_at == close_of(day)
        return deal.cards, deal.solution, par_of(deal.id).ms

    wednesday = MONDAY + timedelta(days=2)
    first = pick(wednesday)
    assert pick(wednesday) == first
    assert pick(wednesday + timedelta(days=1)) != first
    settings.SECRET_KEY = "another site's"
    assert pick(wednesday) != first


def test_the_week_goes_from_easy_on_monday_to_hard_on_saturday_and_each_day_has_a_par():
    while pick_missing([MONDAY + timedelta(days=n) for n in range(7)], among=(MARTHA,)):
        pass
    deals = [daily.deal for daily in Daily.objects.order_by("date")]
    grades = " ".join(deal.difficulty for deal in deals)
    assert grades == "easy easy medium medium medium hard medium"
    for deal in deals:
        weaker_won = deal.runs.filter(level__lt=par_of(deal.id).level).values_list("won", flat=True)
        assert list(weaker_won) == [False] * (par_of(deal.id).level - 1)


def earlier_daily(day, *piles):
    deal = make.deal_of(ending("stewart", *piles), "t1>f", difficulty="medium", proof_version=1)
    WantedDaily.objects.create(variant="stewart", date=day)
    return Daily.objects.create(variant="stewart", date=day, deal=deal).deal


def test_an_earlier_releases_daily_keeps_its_cards_and_gets_a_par_if_any_level_wins():
    deals = earlier_daily(MONDAY, "KC"), earlier_daily(MONDAY + timedelta(days=1), "-QC KC")
    cards = [deal.cards for deal in deals]
    assert [pick_wanted() for _ in range(3)] == [True, True, False]
    for deal in deals:
        deal.refresh_from_db()
    assert [deal.cards for deal in deals] == cards
    assert [deal.difficulty for deal in deals] == ["easy", "hard"]
    assert par_of(deals[0].id).level == 1
    assert par_of(deals[1].id) is None


def test_the_rules_page_excepts_an_earlier_releases_dailies_from_its_promise(client):
    earlier_daily(MONDAY, "KC")
    steve, stewart = (client.get(f"/rules/{game}").text for game in ("steve", "stewart"))
    assert "Our computer has won every deal that we offer of this game" in steve
    assert "before this promise" not in steve
    assert "Dailies up to 1 March 2027 were picked before this promise" in stewart

from playwright.sync_api import expect

from games.fairplay.pairs import list_trading_pairs
from tests import make
from tests.fairplay.cases import MISSED, TELLING, examined, raced


def test_the_operator_reads_the_evidence_and_dismisses_an_entry(visit):
    suspect = make.player("W" * 20)
    examined(suspect, TELLING, MISSED, *[TELLING] * 3)
    raced(suspect, make.player(), times=5)
    list_trading_pairs()
    page = visit(None, make.player(is_staff=True, is_superuser=True), phone=True)
    for entries in "suspect", "tradingpair":
        page.goto(f"/admin/fairplay/{entries}/")
        page.get_by_role("link", name="See the evidence").click()
        expect(page.get_by_role("region", name="Evidence").get_by_role("link")).to_have_count(5)
        page.get_by_role("button", name="Dismiss").click()
        expect(page.get_by_role("cell", name="Dismissed", exact=True)).to_be_visible()

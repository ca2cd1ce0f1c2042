from playwright.sync_api import expect

from games.daily.days import close_of
from games.daily.models import Daily
from tests import dailies, make
from tests.browser.audit import audit
from tests.browser.table import Table


def test_a_visitor_signs_up_wins_the_daily_and_is_on_the_leaderboard(visit):
    deal = make.proved_deal(opens_at=close_of(dailies.day()))
    Daily.objects.create(variant="stewart", date=dailies.day(), deal=deal)
    page = visit("/signup?next=/daily/stewart")
    page.fill("[name=name]", "Ada")
    page.fill("[name=password]", "a long enough phrase")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Daily Stewart")).to_be_visible()
    audit(page)
    page.get_by_role("button", name="Start").click()
    Table(page).win(deal.moves)
    expect(page.locator("#outcome [data-rank]")).to_have_text("1st")
    expect(page.locator("#outcome")).to_contain_text("1-day streak")
    audit(page)
    page.get_by_role("link", name="Leaderboard").click()
    mine = page.locator(".board tr[aria-current]")
    expect(mine.locator("th")).to_contain_text("Ada")
    expect(mine.locator("td").nth(1)).to_have_text("52")
    audit(page)

from playwright.sync_api import expect

from tests import dailies, make
from tests.browser.audit import audit
from tests.browser.table import Table

TODAY = "/leaderboards/stewart/today"


def test_todays_board_follows_results_live_and_pins_your_row(visit):
    me = dailies.result(make.player("Ada"), ms=90_000).player
    page = visit("/leaderboards", me, phone=True)
    audit(page)
    expect(page.locator("#live")).to_be_visible()
    expect(page.locator(".board tbody tr")).to_have_count(1)
    for seconds in range(30, 56):
        dailies.result(make.player(), ms=seconds * 1000)
    expect(page.locator("[data-rank]")).to_have_text("27")
    expect(page.locator("[data-rank]")).to_be_in_viewport()
    audit(page)
    page.get_by_role("link", name="Next").click()
    page.locator("tr[aria-current] a").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ada")
    audit(page)


def test_a_live_board_reloads_at_midnight(visit):
    page = visit(None)
    page.clock.install()
    page.goto(TODAY)
    expect(page.locator("#live")).to_be_visible()
    with page.expect_event("load"):
        page.clock.fast_forward("24:00:01")


def test_a_later_page_and_a_guests_place_stay_true_after_the_line_drops(visit):
    for seconds in range(30, 56):
        dailies.result(make.player(), ms=seconds * 1000)
    page = visit(None, dailies.result(make.guest(), ms=40_500).player)
    lines = []
    page.route_web_socket(
        "**/boards/*", lambda line: lines.append(line) or line.connect_to_server()
    )
    page.goto(f"{TODAY}?page=2")
    expect(page.locator("#live")).to_be_visible()
    expect(page.locator("#mine")).to_contain_text("You would be 12th")
    lines[0].close()
    dailies.result(make.player(), ms=20_000)
    expect(page.locator("#mine")).to_contain_text("You would be 13th")
    expect(page.locator(".rows .rank")).to_have_text(["11", "12", "(13)", "13", "14", "26", "27"])
    expect(page.locator("#live")).to_be_visible()


def test_a_league_of_two(visit):
    ada = dailies.result(make.player("Ada"), short=1).player
    owner = visit("/leagues", ada)
    audit(owner)
    owner.get_by_text("Start a league", exact=True).last.click()
    owner.get_by_label("Its name").fill("The Lovelaces")
    owner.get_by_label("Its main game").select_option("stewart")
    owner.get_by_role("button", name="Start the league").click()
    link = owner.get_by_label("The link to join").input_value()

    friend = visit(link, phone=True)
    audit(friend)
    friend.get_by_role("button", name="Join").click()
    friend.get_by_role("link", name="Today’s Stewart").click()
    friend.get_by_role("button", name="Start").click()
    Table(friend).win(dailies.SOLUTION.split())
    friend.goto(link)
    expect(friend.locator("#day tr[aria-current] .rank")).to_have_text("1")
    expect(friend.locator("#week tbody tr")).to_have_count(1)

    owner.reload()
    expect(owner.locator("#day tr[aria-current] .rank")).to_have_text("2")
    audit(owner)
    owner.get_by_role("button", name="Remove").click()
    owner.get_by_role("button", name="Remove them").click()
    expect(owner.locator("#day tbody tr")).to_have_count(1)
    owner.get_by_text("Has the link got out?").click()
    owner.get_by_role("button", name="Replace the link").click()
    expect(owner.get_by_label("The link to join")).not_to_have_value(link)

from django.utils import timezone
from playwright.sync_api import expect

from games.daily.days import DAY
from tests import dailies, make
from tests.browser.audit import audit
from tests.browser.table import Table


def test_todays_board_follows_results_live_and_pins_your_row(visit):
    me = dailies.result(make.player("Ada"), ms=90_000).player
    page = visit("/leaderboards", me, phone=True)
    audit(page)
    page.get_by_role("link", name="Whole board of Stewart").click()
    expect(page.locator("#live")).to_be_visible()
    expect(page.locator(".board tbody tr")).to_have_count(1)
    for seconds in range(30, 56):
        dailies.result(make.player(), ms=seconds * 1000)
    expect(page.locator("#mine h3")).to_have_text("You are 27th")
    expect(page.locator("#mine tbody tr")).to_have_count(3)
    audit(page)
    page.get_by_role("link", name="Next").click()
    page.locator("tr[aria-current] a").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ada")
    audit(page)


def opened_yesterday(visit, client, time_machine):
    """A tab on "today's" board, as drawn yesterday. The live server's clock cannot be moved."""
    path, now = "/leaderboards/stewart/today", timezone.now()
    time_machine.move_to(now - DAY)
    html = client.get(path).text
    time_machine.move_to(now)
    page = visit(None)
    page.clock.install()
    page.route(
        f"**{path}", lambda route: route.fulfill(body=html, content_type="text/html"), times=1
    )
    page.goto(path)
    expect(page.locator("#live")).to_be_visible()
    expect(page.locator("#standings")).to_have_attribute("data-socket", board_socket(ago=1))
    return page


def board_socket(ago):
    return f"/ws/v1/boards/daily-stewart-{dailies.day(ago)}"


def test_a_live_board_turns_to_the_new_day_at_midnight(visit, client, time_machine):
    page = opened_yesterday(visit, client, time_machine)
    page.clock.fast_forward("24:00:01")
    expect(page.locator("#standings")).to_have_attribute("data-socket", board_socket(ago=0))


def test_a_late_result_puts_no_new_days_rows_under_the_old_heading(visit, client, time_machine):
    page = opened_yesterday(visit, client, time_machine)
    dailies.result(make.player("Night Owl"), ago=1)
    expect(page.locator(".stepper h2")).to_have_text(f"{dailies.day():%a %-d %B %Y}")
    dailies.result(make.player("Early Bird"))
    expect(page.locator(".board tbody th")).to_contain_text(["Early Bird"])


def test_a_league_of_two(visit):
    ada = dailies.result(make.player("Ada"), short=1).player
    owner = visit("/leagues", ada)
    audit(owner)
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
    expect(owner.locator("#day tbody tr")).to_have_count(1)
    owner.get_by_role("button", name="Replace the link").click()
    expect(owner.get_by_label("The link to join")).not_to_have_value(link)

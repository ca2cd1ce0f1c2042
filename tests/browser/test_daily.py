import re
from zoneinfo import ZoneInfo

from django.utils import timezone
from playwright.sync_api import expect

from games.daily.days import DAY, close_of, day_of, start_of
from games.daily.models import Attempt, Daily
from games.play.endings import end_games
from games.players.models import Player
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
    expect(page.locator("#outcome b[data-rank]")).to_have_text("1st of 1")
    expect(page.locator("#outcome")).to_contain_text("1-day streak")
    audit(page)
    page.locator("#outcome").get_by_role("link", name="Leaderboard").click()
    mine = page.locator(".board tr[aria-current]")
    expect(mine.locator("th")).to_contain_text("Ada")
    expect(mine.locator("td").nth(1)).to_have_text("52")
    audit(page)


def test_a_result_is_shared_by_the_clipboard_or_else_by_hand(visit):
    attempt = dailies.start(make.guest())
    url = attempt.game.get_absolute_url()
    page = visit(url, attempt.player, permissions=["clipboard-read", "clipboard-write"])
    Table(page).win(dailies.SOLUTION.split())
    expect(page.locator("#outcome")).to_contain_text("1st of 1 Would be your place")
    page.get_by_role("button", name="Share").click()
    expect(page.locator("#outcome .copy-status")).to_have_text("Copied.")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert re.match(r"Daily Stewart .*\n[🟩⬜]{10} 52/52\n", shared)

    page.evaluate("delete Navigator.prototype.clipboard")  # As over plain HTTP.
    page.get_by_role("button", name="Share").click()
    expect(page.locator("#share-text")).to_be_visible()
    assert page.evaluate("getSelection().toString()") == shared


def zone_with_another_date():
    """One whose date is not UTC's, and whose midnight is not within the hour."""
    return "Etc/GMT+12" if timezone.now().hour < 11 else "Etc/GMT-14"


def test_a_far_device_with_the_wrong_date_loses_its_own_days_deal_and_tries_again(visit):
    name = zone_with_another_date()
    zone = ZoneInfo(name)
    today = day_of(timezone.now(), zone)
    daily = dailies.daily(ago=(dailies.day() - today).days)
    page = visit(None, phone=True, timezone_id=name, locale="en-GB")
    page.clock.set_system_time("2001-01-01T00:00:00Z")
    page.goto("/daily/stewart")
    expect(page.locator(".hero .eyebrow")).to_contain_text(f"{today.day} {today:%B}")
    expect(page.locator("time[data-local]")).to_have_text(re.compile("^0?0:00$"))
    parts = page.locator("time[data-countdown]").inner_text().split(":")
    left = sum(int(part) * 60**n for n, part in enumerate(reversed(parts)))
    assert abs((start_of(today + DAY, zone) - timezone.now()).total_seconds() - left) < 120
    assert not Player.objects.exists()
    page.get_by_role("button", name="Start").click()
    Table(page)
    attempt = Attempt.objects.get()
    assert attempt.daily == daily

    end_games([attempt.game_id], timezone.now())
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("(retry)")).to_be_attached()
    Table(page).win(dailies.SOLUTION.split())
    expect(page.locator("#outcome")).to_contain_text("You won it this time")
    audit(page)
    page.get_by_role("link", name="Back to the daily").click()
    expect(page.get_by_role("heading", name="49 of 52 cards")).to_be_visible()


def test_a_result_left_open_overnight_gives_way_to_the_new_deal(visit):
    attempt = dailies.result(make.player())
    page = visit(None, attempt.player)
    page.clock.install()
    page.goto("/daily/stewart")
    expect(page.locator("b[data-rank]")).to_be_visible()
    attempt.delete()  # The server's own clock cannot be moved, but its page is now tomorrow's.
    page.clock.fast_forward("24:00:01")
    expect(page.get_by_role("button", name="Start")).to_be_visible()


def test_the_archive_leads_to_a_closed_day_its_replays_and_an_unranked_game(visit):
    attempt = dailies.start(make.player("Ada"), ago=2)
    dailies.win(attempt)
    page = visit(f"/daily/stewart/archive/{attempt.daily.date}", attempt.player, phone=True)
    audit(page)
    page.get_by_role("link", name="won in 0:30").click()
    expect(page.locator("b[data-rank]")).to_have_text("1st of 1")
    audit(page)
    page.get_by_role("link", name="Replay of Ada").click()
    expect(page.locator('[data-card="QC"]')).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="Play it").click()
    Table(page).win(dailies.SOLUTION.split())
    assert Attempt.objects.get() == attempt


def test_a_first_visit_on_utcs_date_is_not_fetched_twice_and_counts_to_its_own_midnight(visit):
    name = "Etc/GMT-3" if timezone.now().hour < 12 else "Etc/GMT+3"
    page, fetched = visit(None, timezone_id=name, locale="en-GB"), []
    page.on("request", lambda request: fetched.append(request.resource_type))
    page.goto("/")
    expect(page.locator(".next-deal time[data-local]")).to_have_text(re.compile("^0?0:00$"))
    left = float(page.locator("time[data-countdown]").get_attribute("data-countdown"))
    midnight = start_of(dailies.day() + DAY, ZoneInfo(name))
    assert abs((midnight - timezone.now()).total_seconds() - left) < 120
    assert fetched.count("document") == 1
    assert f"timezone={name}" in page.evaluate("document.cookie")


def test_a_tap_just_as_start_appears_does_not_reach_it(visit):
    dailies.daily()
    page = visit("/daily/stewart")
    is_hit = """(button, ms) => {
        button.style.display = "none";
        button.getBoundingClientRect();
        button.style.display = "";
        for (const animation of button.getAnimations()) animation.currentTime = ms;
        const { x, y, width, height } = button.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === button;
    }"""
    start = page.get_by_role("button", name="Start")
    assert [start.evaluate(is_hit, ms) for ms in (300, 600)] == [False, True]


def test_a_page_that_is_redrawn_for_another_date_keeps_its_message(visit):
    page, fetched = visit(None, timezone_id=zone_with_another_date()), []
    [token] = {*re.findall(r'middlewaretoken" value="(.*?)"', page.request.get("/feedback").text())}
    form = {"csrfmiddlewaretoken": token, "message": "Hello"}
    page.request.post("/feedback", form=form, max_redirects=0)
    page.on("request", lambda request: fetched.append(request.resource_type))
    page.goto("/", wait_until="commit")
    expect(page.locator("meta[name=zone]")).not_to_have_attribute("content", "UTC")
    expect(page.locator(".messages")).to_contain_text("Your message has been sent")
    assert fetched.count("document") == 2

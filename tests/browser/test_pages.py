import re
import struct
from datetime import UTC, datetime

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.cards.engine.rules import STEVE
from games.cards.engine.shuffle import deal
from games.daily.days import day_of
from games.daily.models import Daily
from games.pages.models import Feedback
from games.play.models import Game
from tests import make
from tests.browser.audit import audit
from tests.positions import ending

PATHS = ["/", "/rules", "/rules/steve", "/rules/klondike", "/fair-play", "/feedback", "/nowhere"]
LIGHT, DARK = "rgb(245, 238, 223)", "rgb(15, 22, 19)"
SHARE = """<textarea id="result" aria-label="Result" readonly hidden>Won in 3:07</textarea>
           <button data-copy="result">Share</button>"""


def add(page, fragment):
    """Adds markup after the page has loaded, as a game's outcome is."""
    page.locator("main").evaluate("(main, html) => { main.innerHTML = html }", fragment)


def png_size(response):
    return struct.unpack(">II", response.body()[16:24])


def test_every_page_is_accessible_and_fits_the_narrowest_phone(visit):
    player = make.player("W" * 20)
    make.game(deal(STEVE, "1"), player)
    page = visit(None, player, viewport={"width": 320, "height": 568})
    for path in PATHS:
        page.goto(path)
        audit(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
    assert "404" in page.errors.pop()


def test_the_audit_catches_a_fault_that_only_the_dark_theme_has(visit):
    page = visit("/fair-play")
    page.locator("h1").evaluate("heading => { heading.style.color = '#222' }")
    with pytest.raises(AssertionError, match="dark: color-contrast") as caught:
        audit(page)
    assert "light:" not in str(caught.value)


def test_the_first_step_and_both_dailies_are_on_a_phones_first_screen(visit):
    page = visit("/", phone=True, viewport={"width": 390, "height": 844})
    for button in ".primary", '[data-start="daily:steve"]', '[data-start="daily:stewart"]':
        expect(page.locator(button)).to_be_in_viewport(ratio=1)


def test_the_theme_follows_the_device_until_one_is_chosen(visit):
    page = visit("/fair-play", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", DARK)
    page.get_by_role("button", name="Light").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", LIGHT)
    expect(page.get_by_role("button", pressed=True)).to_have_text("Light")
    page.get_by_role("button", name="Auto").click()
    expect(page.locator("body")).to_have_css("background-color", DARK)


def test_share_copies_the_text_and_says_so(visit):
    page = visit("/fair-play", permissions=["clipboard-read", "clipboard-write"])
    add(page, SHARE)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == "Won in 3:07"


def test_share_with_no_clipboard_shows_the_text_selected(visit):
    page = visit("/fair-play")
    page.evaluate("delete Navigator.prototype.clipboard")
    add(page, SHARE)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("status")).to_contain_text("by hand")
    expect(page.get_by_label("Result")).to_be_visible()
    assert page.evaluate("getSelection().toString()") == "Won in 3:07"


def test_times_are_in_the_players_zone_and_a_wrong_device_date_does_no_harm(visit):
    page = visit(None, timezone_id="Asia/Kolkata", locale="en-GB")
    page.clock.install(time=datetime(2001, 1, 1, tzinfo=UTC))
    page.goto("/fair-play")
    page.clock.pause_at(datetime(2001, 1, 2, tzinfo=UTC))
    add(page, '<time datetime="2027-01-01T00:00Z" data-local="time"></time>')
    expect(page.locator("time")).to_have_text(re.compile("^0?5:30$"))
    add(page, '<time data-countdown="3725"></time>')
    expect(page.locator("time")).to_have_text("1:02:05")
    page.clock.fast_forward(3_600_000)
    expect(page.locator("time")).to_have_text("2:05")


def test_a_home_page_left_open_reloads_when_the_new_deals_come(visit):
    page = visit(None)
    page.clock.install()
    page.goto("/")
    with page.expect_navigation() as reloaded:
        page.clock.fast_forward("24:00:01")
    assert reloaded.value.ok


def test_a_visitor_sends_feedback_from_the_footer(visit):
    page = visit("/rules/martha", phone=True)
    page.get_by_role("link", name="Something odd, or an idea?").tap()
    page.get_by_label("Your message").fill("Spider, please")
    page.get_by_role("button", name="Send").tap()
    expect(page.get_by_role("status")).to_contain_text("Thank you")
    assert Feedback.objects.get().message == "Spider, please"


def test_the_manifest_and_the_link_preview_lead_to_pictures_of_the_right_size(visit, site):
    page = visit("/fair-play")
    manifest = page.request.get(page.locator("[rel=manifest]").get_attribute("href")).json()
    sizes = {icon["sizes"]: png_size(page.request.get(icon["src"])) for icon in manifest["icons"]}
    assert sizes == {"192x192": (192, 192), "512x512": (512, 512)}
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    preview = page.locator('[property="og:image"]').get_attribute("content")
    assert preview.startswith(site.url)
    assert png_size(page.request.get(preview)) == (1200, 630)


@pytest.mark.parametrize(
    ("mode", "kind"), [("daily", "daily"), ("race", "races"), ("practice", "practice")]
)
def test_one_tap_on_the_home_page_starts_a_game(visit, mode, kind):
    cards = ending("stewart", "KC QC")
    Daily.objects.create(variant="stewart", date=day_of(timezone.now()), deal=make.deal_of(cards))
    make.deal_of(cards, "t1>f t1>f", in_pool=True)
    page = visit("/", phone=True)
    page.locator(f'[data-start="{mode}:stewart"]').tap()
    expect(page.locator("#table")).to_be_visible()
    assert list(Game.objects.values_list("kind", "variant")) == [(kind, "stewart")]


def test_a_rules_page_deals_the_chosen_difficulty_or_a_plain_shuffle(visit):
    for difficulty in ("easy", "hard"):
        make.deal_of(ending("martha", "KC"), "t1>f", in_pool=True, difficulty=difficulty)
    page = visit(None)
    for button in ("Deal a winnable game", "Chance a plain shuffle"):
        page.goto("/rules/martha")
        page.get_by_label("Difficulty").select_option("Hard")
        page.get_by_role("button", name=button).click()
        expect(page.locator("#table")).to_be_visible()
    dealt = Game.objects.order_by("created_at").values_list("deal__difficulty", "deal__solution")
    assert list(dealt) == [("hard", "t1>f"), ("", "")]

"""A newcomer who reads no English, from the lesson to an account."""

import re

import polib
import pytest
from playwright.sync_api import expect

from games.cards.engine.rules import VARIANTS
from games.lessons.steps import LESSONS
from games.play.models import Game
from games.players.models import Player
from solitaire_site.catalogues import SOURCES
from tests import dailies, make
from tests.browser import tour
from tests.browser.english import texts_of
from tests.browser.table import Table
from tests.browser.test_coach import search
from tests.browser.test_lessons import Lesson
from tests.browser.test_races import SOLUTION, lane, stock
from tests.servers import eventually

NAMES = "|".join(["JavaScript", "Enter", *(rules.name.split()[0] for rules in VARIANTS.values())])


def is_english_in_german():
    """Whether a text is one that the catalogues would have put another way."""
    entries = [e for file in SOURCES.glob("de/*/*.po") for e in polib.pofile(str(file))]
    english = {text for e in entries for text in (e.msgid, e.msgid_plural)}
    german = {text for e in entries for text in (e.msgstr, *e.msgstr_plural.values())}
    # One with values is known by its words, if it has enough of its own.
    patterns = [
        ".*".join(map(re.escape, re.split(r"%\(\w+\)\w", text)))
        for text in english - german
        if text and ("%(" not in text or len(re.findall(r" [a-z]{2,}", text)) > 1)
    ]
    return re.compile("|".join(patterns)).fullmatch


def is_english_in_japanese():
    return lambda text: re.search("[A-Za-z][a-z]{2}", re.sub(NAMES, "", text))


@pytest.mark.parametrize(
    ("language", "judge"), [("de", is_english_in_german), ("ja", is_english_in_japanese)]
)
def test_a_newcomer_learns_plays_races_and_signs_up_and_meets_no_english(visit, language, judge):
    dailies.daily()
    stock()
    page, is_english, met = visit("/", phone=True, locale=language), judge(), {}

    def read(place):
        assert page.locator("html").get_attribute("lang") == language
        met.update({text: place for text in texts_of(page) if is_english(text)})

    read("home")
    page.goto("/learn/stewart")
    for step in (steps := LESSONS["stewart"]):
        read("the lesson")
        for move, _ in step.script():
            Lesson(page).tap_what_is_lit(move)
            read("the lesson")
        expect(page.locator("#onward" if step is steps[-1] else "#next")).to_be_focused()
        read("the lesson")
        if step is not steps[-1]:
            page.tap("#next")
    eventually(Player.objects.exists)

    page.goto("/")
    page.click('[data-start="daily:stewart"]')
    table = Table(page)
    read("the daily")
    table.win(dailies.SOLUTION.split())
    read("the daily's result")
    page.goto(f"/replays/{Game.objects.get().id}?review=now")
    search()
    expect(page.locator("#review-heading")).to_be_visible()
    read("the review")

    host = visit("/", make.player("Ann"))
    host.click('[data-start="race:stewart"]')
    page.goto(host.input_value("#link"))
    read("the invitation")
    page.click("#invitation .primary")
    ann, own = Table(host), Table(page)
    ann.play(SOLUTION[0], "undo")
    host.click("#react")
    host.locator("#tray").get_by_role("button", name="Oops").click()
    expect(page.locator("#race-strip .heard")).to_contain_text("Ann")
    expect(lane(page, 1)).to_contain_class("held-up")
    read("the race")
    own.win(SOLUTION)
    expect(page.locator(".story")).to_be_visible()
    read("the race's result")
    expect(host.locator(".story")).to_contain_text("You were ahead until")
    expect(host.locator("#lanes .own .name")).to_have_text("You")

    page.goto("/signup")
    read("signing up")
    page.fill("[name=name]", "Ada")
    page.fill("[name=password]", "a long enough phrase")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    read("after signing up")
    assert Player.objects.get(name="Ada").games.count() == 2
    assert not met, "\n".join(f"{place}: {text}" for text, place in met.items())


def test_germans_long_words_leave_a_players_tables_within_a_phone(visit):
    me = make.player(tour.longest_name())
    page = visit(None, me, locale="de", viewport={"width": 360, "height": 640})
    widths = []
    for path in tour.players_pages(me):
        if path.startswith("/players/"):
            page.goto(path)
            widths.append(page.evaluate("document.documentElement.scrollWidth"))
    assert widths == [360] * 4

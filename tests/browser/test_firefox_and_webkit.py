"""A short pass in the two other engines. A failure leaves a screenshot in its test's folder."""

import time

import pytest

from games.cards.building.engine.moves import FOUNDATION, TABLEAU
from games.daily.days import close_of
from games.daily.models import Daily
from games.play.models import Game
from games.races.models import Race
from tests import dailies, make
from tests.browser.drivers import Firefox, WebKit
from tests.browser.table import Table
from tests.positions import ending
from tests.races import racing
from tests.servers import eventually

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

NOTE_ERRORS = """() => {
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
}"""

LANDED = """async () => {
    await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
}"""


class DrivenTable(Table):
    """The table of the only game that this browser has open."""

    def __init__(self, browser):
        browser.wait_for("#table")
        address = browser.evaluate("() => location.pathname")
        super().__init__(browser, game=Game.objects.get(id=address.split("/")[-1]))

    def wait_for(self, *statuses):
        self.page.wait_for(", ".join(f'#table[data-status="{status}"]' for status in statuses))
        self.page.evaluate(NOTE_ERRORS)

    def rest(self):
        self.page.evaluate(LANDED)

    def start(self, written, by="touch"):
        self.rest()
        super().start(written, "touch")

    def tap(self, pile, depth=1):
        self.page.stroke(self.point(pile, depth))
        time.sleep(0.4)  # Or the next tap on that spot would count as part of this one.

    def swipe(self, start, end):
        self.page.stroke(start, end)

    def has_no_errors(self):
        return self.page.evaluate("() => errors") == []


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(each, id=each.__name__, marks=pytest.mark.xdist_group(each.__name__))
        for each in (Firefox, WebKit)
    ],
)
def engine(request):
    with request.param() as running:
        yield running


@pytest.fixture
def browser(engine, site, tmp_path, request):
    """A newcomer's narrow window, at the home page."""
    engine.resize(500, 850)
    engine.goto(site.url)
    failures = request.session.testsfailed
    yield engine
    if request.session.testsfailed > failures:  # Not always, since WebKit's may hang for minutes.
        engine.save_screenshot(tmp_path / "failed.png")
    engine.forget_visitor()
    engine.goto("about:blank")


def test_a_daily_is_won_by_taps_and_drags(browser):
    deal = make.proved_deal(opens_at=close_of(dailies.day()))
    assert {move.target for move in deal.moves} >= {FOUNDATION, TABLEAU}  # Tapped, and dragged.
    Daily.objects.create(variant="stewart", date=dailies.day(), deal=deal)
    browser.click('[data-start="daily:stewart"]')
    table = DrivenTable(browser)
    table.play(*deal.moves[:10])
    assert table.agrees_with_server()
    assert table.is_drawn_in_place()
    table.play(*deal.moves[10:])
    browser.wait_for("#outcome [data-rank]", "1st")
    table.game.refresh_from_db()
    assert table.game.won
    assert table.has_no_errors()


def test_a_reload_keeps_the_game_and_its_undo(browser):
    browser.resize(1280, 900)
    deal = make.proved_deal("steve", in_pool=True)
    browser.click('[data-start="practice:steve"]')
    table = DrivenTable(browser)
    moves = deal.moves[: [*map(str, deal.moves)].index("deal") + 3]
    table.play(*moves[:-1])
    before = table.piles
    table.play(moves[-1])
    after = table.piles
    assert after != before
    assert table.has_no_errors()

    table.reload()
    assert table.piles == after
    assert browser.shown("#moves") == [str(len(moves))]
    browser.click("#undo")
    eventually(lambda: table.piles == before)
    assert table.agrees_with_server()
    assert table.is_drawn_in_place()
    assert table.has_no_errors()


def test_a_race_against_a_friend_is_won(browser, bot):
    # A face-down card under each move keeps the page from finishing the game by itself.
    solution = ["t1>f"] * 4 + ["t2>f"]
    racing.stock(1, ending("stewart", "-KC -QC -JC TC", "KD"), solution)
    browser.click('[data-start="race:stewart"]')
    browser.wait_for("#link")
    friend = bot(make.player("Ada"))
    seat = friend.post(f"/races/{Race.objects.get().id}/join").raise_for_status().json()
    with friend.join(seat["game"]) as line:
        line.send("ready", ready=True)
        line.next("state", status="playing")
        table = DrivenTable(browser)
        line.play(solution[:1])
        browser.wait_for('.lane[data-seat="2"] .score', "48")
        table.play(*solution)
        browser.wait_for("#outcome h2", "You won the race")
    browser.wait_for(".scoreline", "Ada")
    assert table.has_no_errors()

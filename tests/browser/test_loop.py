"""The daily's loop on a phone: see who has played, chase them, see your place, and send it on."""

import json
import re

from django.conf import settings
from playwright.sync_api import expect

from games.cards.engine.history import History
from games.cards.engine.visibility import view
from games.daily.days import close_of
from games.daily.models import Attempt, Daily
from games.friends.services import following
from games.play.services import log_of
from tests import dailies, make
from tests.browser.audit import audit
from tests.browser.table import Table
from tests.deals.runs import run
from tests.positions import ending

PHONE = {"phone": True, "viewport": {"width": 390, "height": 844}, "timezone_id": "UTC"}
CARD = re.compile(r"""(?:"|&quot;|')([2-9TJQKA][CDHS])(?:"|&quot;|')""")
MOVE = re.compile(r"\bt\d+(>|&gt;|\\u003E)[ft]")
CONTROLS = "a[href], button, input:not([type=hidden]), select, textarea, summary"


class Tap:
    """All that the server sends a browser, but for static files."""

    def __init__(self, page):
        self.page, self.frames, self.pages = page, [], []
        page.on("websocket", lambda socket: socket.on("framereceived", self._hear))
        # Chromium takes a page that a route has answered for one from the internet.
        page.context.grant_permissions(["local-network-access"])
        page.route(lambda url: "/static/" not in url, self._read)

    def _hear(self, frame):
        self.frames.append(frame)

    def _read(self, route):
        answer = route.fetch(max_redirects=0)
        self.pages.append(answer.text())
        route.fulfill(response=answer)

    def gives_away_nothing(self, attempt):
        deal = attempt.daily.deal
        others = Attempt.objects.exclude(pk=attempt.pk).values_list("game", flat=True)
        for text in self.pages + self.frames:
            assert [secret for secret in (deal.id, deal.seed, *others) if secret in text] == []
        assert [text for text in self.pages if CARD.search(text) or MOVE.search(text)] == []
        history = History(deal.position)
        seen = [{*CARD.findall(json.dumps(view(history.position)))}]
        for move, _ in log_of(attempt.game):
            history.play(move)
            seen.append(seen[-1] | {*CARD.findall(json.dumps(view(history.position)))})
        assert seen[0] < seen[-1]
        assert any(CARD.search(frame) for frame in self.frames)
        for frame in self.frames:
            assert {*CARD.findall(frame)} <= seen[json.loads(frame).get("seq", 0)]


def busy_day():
    """Of 30 results, 23 are wins, each slower than a test's browser. Two cards are face down."""
    start = ending("stewart", "-KC QC JC", "-KD QD")
    deal = make.deal_of(
        start, "t1>f t1>f t2>f t1>f t2>f", opens_at=close_of(dailies.day()), seed="a-sealed-seed"
    )
    daily = Daily.objects.create(variant="stewart", date=dailies.day(), deal=deal)
    return daily, dailies.crowd(daily, [f"Rival {n}" for n in range(1, 31)], 20_000, 1000)


def result_fits(page):
    outcome = page.locator("#outcome")
    assert outcome.evaluate("dialog => dialog.scrollHeight <= dialog.clientHeight")
    expect(outcome).to_be_in_viewport(ratio=1)
    expect(outcome.locator(".primary:visible")).to_have_count(1)
    return outcome


def test_a_guest_wins_sees_their_place_and_shares_and_a_friend_chases_the_run(visit):
    daily, _ = busy_day()
    ada = visit(None, permissions=["clipboard-read", "clipboard-write"], **PHONE)
    taps = [Tap(ada)]
    ada.goto("/")
    expect(ada.locator(".turnout").first).to_have_text(
        re.compile(r"30 played\s+77% won\s+1:40 Rival 1 leads")
    )
    ada.tap('[data-start="daily:stewart"]')
    expect(ada.locator("#chase")).to_contain_text("Median")
    table = Table(ada)
    first = Attempt.objects.get(player__is_guest=True)
    make.moves(first.game, daily.deal.moves[:1], gap_ms=135_500)  # A long first think.
    table.reload()
    Table(ada).win(daily.deal.moves[1:], by="touch")

    outcome = result_fits(ada)
    place = outcome.locator("b[data-rank]")
    expect(place).to_have_text("7th of 31")
    expect(outcome.locator("tbody th")).to_contain_text(["Rival 7", first.player.name, "Rival 9"])
    expect(outcome).to_contain_text("1-day streak")
    assert outcome.locator(CONTROLS).filter(visible=True).count() < 9
    audit(ada)
    ada.get_by_role("button", name="Share").tap()
    expect(outcome.locator(".copy-status")).to_have_text("Copied.")
    link = ada.evaluate("navigator.clipboard.readText()").split()[-1]
    ada.goto("/")
    expect(ada.locator('[data-rank="7"]')).to_have_text("7th of 31")
    ada.get_by_role("link", name="Leaderboards").tap()
    expect(ada.locator('[data-rank="7"]')).to_be_in_viewport(ratio=1)
    ada.goto(first.game.get_absolute_url())
    ada.get_by_text("Claim 7th place").tap()
    ada.get_by_label("Name").fill("Ada")
    ada.get_by_label("Password").fill("a long enough phrase")
    ada.get_by_role("button", name="Sign up and claim it").tap()
    expect(ada.locator(".standing a")).to_have_text("7th of 31 Leaderboard")

    bo = visit(None, **PHONE)
    taps.append(Tap(bo))
    bo.goto(link)
    expect(bo.locator("h1")).to_have_text("Ada won in 2:15. Beat it.")
    audit(bo)
    bo.get_by_role("button", name="Start").tap()
    expect(bo.locator("#chase .name")).to_have_text("Ada")
    Table(bo).win(daily.deal.moves, by="touch")
    outcome = result_fits(bo)
    expect(outcome.locator(".duel > div")).to_contain_text(["You", "Ada2:15"])
    expect(outcome).to_contain_text("You beat it!")
    outcome.get_by_role("button", name="Follow").tap()
    expect(outcome.get_by_role("link", name="Following")).to_be_visible()
    second = Attempt.objects.get(chases=first)
    assert following.friends_of(second.player) == [first.player]
    for tap, attempt in zip(taps, (first, second), strict=True):
        tap.page.unroute_all(behavior="wait")
        tap.gives_away_nothing(Attempt.objects.get(pk=attempt.pk))


def test_home_the_boards_and_the_fullest_result_fit_a_phone(visit):
    daily, crowd = busy_day()
    run(dailies.daily("steve").deal, 2)
    page = visit("/", **PHONE)
    assert page.locator(CONTROLS).filter(visible=True).count() <= 30
    assert len(page.locator("body").inner_text().split()) <= 170
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * 667
    expect(page.locator(".primary")).to_have_count(1)
    expect(page.locator("[data-start]:visible")).to_have_count(6)

    me = make.guest()
    for friend in crowd[:3]:
        following.follow(me, friend.player)
    dailies.result(me, ago=2, ms=900_000, moves=900)
    page = visit(f"/beat/{crowd[10].link}", me, **PHONE)
    page.get_by_role("button", name="Start").tap()
    Table(page)
    make.moves(me.attempts.get(daily=daily).game, daily.deal.moves, gap_ms=44_500)
    page.reload()
    expect(page.locator("#outcome tbody tr")).to_have_count(6)
    expect(page.locator("#outcome [data-news]")).to_be_visible()
    result_fits(page)
    for language, _ in settings.LANGUAGES:
        abroad = visit(page.url, me, locale=language, **PHONE)
        expect(abroad.locator("#outcome [data-news]")).to_be_visible()
        result_fits(abroad)

    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/leaderboards")
    assert page.locator(".site-header").bounding_box()["height"] < 60
    rows = page.locator("tbody tr")
    assert max(rows.evaluate_all("rows => rows.map((row) => row.offsetHeight)")) < 44
    expect(rows.first).to_be_in_viewport(ratio=1)
    expect(page.locator("tr[aria-current]")).to_be_in_viewport(ratio=0.9)


def test_at_one_minute_the_lane_says_who_is_ahead_and_it_can_be_turned_off(visit):
    attempt = dailies.start(make.player())
    run(attempt.daily.deal, 2, gap_ms=29_000)
    page = visit(None, attempt.player, **PHONE)
    page.clock.install()
    page.goto(attempt.game.get_absolute_url())
    Table(page)
    page.clock.fast_forward("01:00")
    expect(page.locator("#chase")).to_have_text(
        re.compile(r"Par\s*computer\s+You’re 2 behind\s+51")
    )
    page.get_by_role("button", name="Hide the lane").tap()
    page.reload()
    Table(page)
    expect(page.locator("#chase")).to_be_hidden()
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Show the lane").tap()
    expect(page.locator("#chase")).to_be_visible()


def test_two_runs_play_on_one_clock_and_a_tap_on_a_pause_goes_to_it(visit):
    winner, own = (dailies.start(make.player(), ago=2) for _ in range(2))
    dailies.win(winner, 4000)
    dailies.win(own, 20_000)
    page = visit(own.daily.get_absolute_url(), own.player, **PHONE)
    page.get_by_role("link", name="Compare with the winner").tap()
    expect(page.locator(".cards-up")).to_have_text(["49", "49"])
    page.locator("rect.pause").tap()
    expect(page.locator(".cards-up")).to_have_text(["50", "52"])
    audit(page)

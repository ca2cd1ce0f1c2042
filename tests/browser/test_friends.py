import re

from django.utils import timezone
from playwright.sync_api import expect

from games.cards.engine.rules import STEWART
from games.friends.services import challenges, following, presence
from tests import make
from tests.browser.audit import audit
from tests.races import racing
from tests.servers import eventually


def test_a_player_follows_a_friend_and_challenges_them_on_whatever_page_they_have_open(visit):
    racing.stock()
    ann, bo = make.player("Ann"), make.player("Bo")
    his = visit("/fair-play", bo, phone=True)
    hers = visit(f"/players/{bo.id}", ann)
    hers.get_by_role("button", name="Follow Bo").click()
    eventually(lambda: presence.online_among([bo.id], timezone.now()))
    hers.get_by_role("link", name="Following Bo").click()
    expect(hers.locator("h1")).to_contain_text("online")

    def challenge():
        hers.get_by_label("Game", exact=True).select_option("stewart")
        hers.get_by_role("button", name="Challenge").click()
        expect(hers.locator("h1")).to_have_text("Waiting for Bo")
        expect(his.locator("#friend-notice")).to_contain_text("Ann challenges you")

    challenge()
    audit(his)
    his.get_by_role("button", name="Decline").tap()
    expect(hers.locator("h1")).to_have_text("Bo declined")
    expect(his.locator("#friend-notice")).to_be_empty()

    hers.goto(f"/friends/{bo.id}")
    challenge()
    his.get_by_role("button", name="Accept").tap()
    for page in his, hers:
        expect(page.locator("#table")).to_have_attribute("data-status", "playing")


def test_a_challenge_never_covers_a_game_and_shows_once_it_is_over(visit):
    ann, bo = make.player("Ann"), make.player("Bo")
    following.follow(ann, bo)
    page = visit(make.game(racing.LAST_CARDS, bo).get_absolute_url(), bo, phone=True)
    expect(page.locator("#table")).to_have_attribute("data-status", "playing")
    challenges.offer(ann, bo, STEWART, timezone.now())
    menu, accept = page.locator('[data-action="menu"]'), page.get_by_role("button", name="Accept")
    expect(menu).to_have_class(re.compile("has-challenge"))
    expect(accept).to_be_hidden()
    menu.tap()
    expect(accept).to_be_visible()
    page.locator('#menu [data-action="end"]').tap()
    page.locator('[data-action="resign"]').tap()
    expect(page.locator("#outcome").get_by_role("button", name="Accept")).to_be_visible()


def test_play_first_reaches_the_table_on_a_slow_line(visit):
    racing.stock()
    following.follow(ann := make.player(), bo := make.player())
    challenge = challenges.offer(ann, bo, STEWART, timezone.now())
    page = visit(challenge.get_absolute_url(), ann, phone=True)
    eventually(lambda: presence.online_among([ann.id], timezone.now()))  # Its socket is open.
    line = page.context.new_cdp_session(page)
    line.send("Network.enable")
    slow = {"offline": False, "latency": 150, "downloadThroughput": -1, "uploadThroughput": -1}
    line.send("Network.emulateNetworkConditions", slow)
    page.get_by_role("button", name="Play first").click()
    expect(page.locator("#table")).to_have_attribute("data-status", "playing")

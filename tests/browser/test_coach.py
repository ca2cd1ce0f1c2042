"""Hints at the table, the end of a practice game, and the review."""

import re

from playwright.sync_api import expect

from games.coach import queue
from games.coach.advising import advise_once
from games.play.models import Game
from tests import make
from tests.browser.audit import audit
from tests.browser.relay import Relay
from tests.browser.table import PILES, Table
from tests.coach.cases import SOLUTION, TOSS_UP, TRAP, finished, running, work
from tests.servers import eventually


def sit(visit, game, autoplay=False, **options):
    return Table(visit(game.get_absolute_url(), game.player, **options), autoplay)


def search():
    """Stands in for the worker, once the page has asked."""
    eventually(queue.waiting().exists)
    work()


def test_a_game_still_counts_as_hinted_after_a_reload(visit):
    page = sit(visit, running(solution=SOLUTION), phone=True).page
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator("#hint")).to_contain_text("move the queen of clubs onto the king of clubs")
    expect(page.locator("#hint")).to_contain_text("It turns up a card.")
    expect(page.locator("#board .lit")).to_have_attribute("data-card", "QC")
    audit(page)
    page.reload()
    Table(page).win(SOLUTION.split())
    expect(page.locator("#outcome .badge")).to_have_text(["hinted", "clean"])


def test_offline_a_hint_says_so_and_the_game_is_not_marked_later(visit, site):
    game, network = running(solution=SOLUTION), Relay(site)
    table = Table(visit(network.url + game.get_absolute_url(), game.player), game=game)
    page = table.page
    network.lead_to(None)
    expect(page.locator("#offline")).to_be_visible()
    table.start("t1>t3")
    page.keyboard.press("h")
    expect(page.locator("#hint")).to_contain_text("Hints need a connection")
    network.lead_to(site)
    table.win(SOLUTION.split()[1:])
    expect(page.locator("#outcome .badge")).to_have_text(["clean"])
    page.close()
    network.close()
    page.errors[:] = [error for error in page.errors if not re.search("net::|WebSocket", error)]


def test_a_lost_player_goes_back_and_hints_lead_on_to_the_win(visit):
    table = sit(visit, running("t2>t1 t4>f t4>f t5>f t5>f"), autoplay=True)
    page = table.page
    page.keyboard.press("h")
    search()
    expect(page.locator("#hint")).to_contain_text("The last one that could was 5 moves ago")
    page.get_by_role("button", name="Undo 5 moves").click()
    while table.settle() != "won":
        page.get_by_role("button", name="Hint", exact=True).click()
        page.get_by_role("button", name="Play it").click()


def test_a_practice_game_ends_with_its_grade_its_link_and_ways_to_go_on(visit):
    game = running(SOLUTION, solution=SOLUTION)
    wanted = make.deal_of(TRAP, SOLUTION, in_pool=True, difficulty="hard")
    make.deal_of(TRAP, SOLUTION, in_pool=True, difficulty="easy")
    page = visit(
        game.get_absolute_url(), game.player, permissions=["clipboard-read", "clipboard-write"]
    )
    expect(page.locator("#outcome")).to_contain_text("graded hard")
    audit(page)
    page.get_by_role("button", name="Share the deal").click()
    expect(page.locator(".copy-status")).to_have_text("Copied.")

    friend = visit(page.evaluate("navigator.clipboard.readText()"))
    audit(friend)
    friend.get_by_role("button", name="Play it").click()
    assert Table(friend).piles["t1"] == ["??", "QC"]

    for button, deal in ("New hard deal", wanted), ("This deal again", game.deal):
        page.goto(game.get_absolute_url())
        page.get_by_role("button", name=button).click()
        expect(page.locator("#table")).to_have_attribute("data-status", "playing")
        assert Game.objects.latest("created_at").deal == deal


def test_a_result_that_failed_to_load_comes_by_itself(visit):
    game = running(SOLUTION, solution=SOLUTION)
    page = visit("", game.player)
    page.route("**/outcome", lambda route: route.fulfill(status=503), times=2)
    page.goto(game.get_absolute_url())
    expect(page.locator("#outcome-failed")).to_be_visible()
    expect(page.locator("#outcome")).to_contain_text("graded hard")
    expect(page.locator("#outcome-failed")).to_be_hidden()
    page.errors[:] = [error for error in page.errors if "503" not in error]


def test_a_browser_that_translates_leaves_the_cards_alone_and_confuses_no_script(visit):
    page = sit(visit, running(solution=SOLUTION)).page
    assert not page.evaluate("['board', 'clock'].some((id) => window[id].translate)")
    page.evaluate("""() => {
        const rewrite = () => clock.textContent === "٠" || (clock.textContent = "٠");
        new MutationObserver(rewrite).observe(clock, { childList: true });
        rewrite();
    }""")
    page.keyboard.press("s")
    expect(page.locator("#announcer")).to_contain_text(re.compile(r"time 0:\d\d"))


def test_a_visitor_reviews_a_shared_replay_and_watches_the_win_that_was_missed(visit):
    game = finished("t4>f t5>f undo t2>t1 t4>f", solution=SOLUTION)
    page = visit(f"/replays/{game.id}", phone=True)
    page.get_by_role("button", name="Review this game").tap()
    search()
    review = page.locator("#review")
    expect(review).to_contain_text("Move 4 lost the game: a mistake")
    expect(review).to_contain_text("5 moves (3 leaving out undos). The solver wins the deal in 9")
    expect(page.locator("#board.losing .lit")).to_have_attribute("data-card", "JC")
    track, mark = (page.locator(part).bounding_box() for part in ("#scrubber", "#review-mark"))
    assert 0.75 < (mark["x"] + mark["width"] / 2 - track["x"]) / track["width"] < 0.85
    audit(page)

    page.get_by_role("button", name="Show the winning line").tap()
    expect(review).to_contain_text("After move 3, move the")
    expect(review).to_contain_text("The solver sees hidden cards")
    page.get_by_label("To the end").tap()
    expect(page.locator("#cards-up")).to_have_text("52")
    page.get_by_role("button", name="Back to the game").tap()
    assert (page.inner_text("#moves"), page.evaluate(PILES)["t4"]) == ("3", ["KD"])


def test_an_unlucky_player_is_not_blamed_tries_again_and_takes_an_unproved_hint(visit):
    game = finished("t1>t2 t1>f", TOSS_UP)
    page = visit(f"/replays/{game.id}?review=now", game.player, phone=True)
    search()
    expect(page.locator("#review-heading")).to_have_text("Bad luck at move 1")
    expect(page.get_by_role("img", name="Bad luck at move 1")).to_be_visible()
    page.get_by_text("As a table").tap()
    chance = page.get_by_role("row", name="Move 1, bad luck").get_by_role("cell").nth(1)
    expect(chance).to_have_text("0%")  # The loss is proved, whatever the cards seen suggest.
    audit(page)

    page.get_by_role("button", name="Try again from here").tap()
    table = Table(page)
    assert table.piles["t1"] == ["??", "JC"]
    page.get_by_role("button", name="Hint").tap()
    eventually(queue.waiting().exists)
    advise_once()
    expect(page.locator("#hint")).to_contain_text("not proved: move the jack")
    expect(page.get_by_role("button", name="Play it")).to_be_visible()
    work()
    expect(page.locator("#hint")).to_contain_text("Still winnable: move the jack of diamonds")

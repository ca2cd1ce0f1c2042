"""Tapping, dragging, the menu, and how a game ends."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.table import sit
from tests.positions import ending, partway


def test_each_tap_moves_a_card_on_to_its_next_place_as_a_new_move(visit):
    table = sit(visit, partway("klondike", "KD 9H", "TS", "TC"), phone=True)
    for source, target in ("t1", "t2"), ("t2", "t3"), ("t3", "t2"):
        table.tap(source)
        assert table.piles[target][-1] == "9H"
    assert table.agrees_with_server()
    table.game.refresh_from_db()
    assert (table.game.seq, table.game.used_undo) == (3, False)


def test_a_held_pile_opens_out_and_a_card_can_be_dragged_from_it(visit):
    cards = "2C 7D JS 4C 9D KS 6C JD 2S 8C KD 4S TC KH 3D JH 5S 9H 8H"
    table = sit(visit, partway("steve", "TS", cards), viewport={"width": 667, "height": 375})
    table.page.mouse.move(**table.point("t2"))
    table.page.mouse.down()
    expect(table.page.locator("#board.has-opened")).to_be_visible()
    table.page.mouse.up()
    table.play("t2>t1x2", by="mouse")
    assert table.piles["t1"] == ["TS", "9H", "8H"]


def test_a_drag_lights_its_targets_and_forgives_a_near_miss(visit):
    table = sit(visit, partway("klondike", "9H", "KD", "TS", "5C", "TC"))
    page, beside, target = table.page, table.point("t2"), table.point("t3")
    page.mouse.move(**table.point("t1"))
    page.mouse.down()
    page.mouse.move(0.6 * beside["x"] + 0.4 * target["x"], target["y"] + 150)
    lit = page.locator("#board .target").evaluate_all("(all) => all.map((el) => el.dataset.card)")
    assert lit == ["TS", "TC"]
    page.mouse.up()
    assert table.piles["t3"] == ["TS", "9H"]


def test_a_refused_drop_says_why_and_the_card_goes_home(visit):
    table = sit(visit, partway("klondike", "9H", "TD"))
    table.play("t1>t2", by="mouse")
    expect(table.page.locator("#toast")).to_contain_text("the other colour")
    assert table.piles["t1"] == ["9H"]
    assert table.is_drawn_in_place()


def test_two_taps_or_a_screen_readers_clicks_make_any_move(visit):
    table = sit(visit, partway("klondike", "9H", "TS", "TC"), phone=True)
    table.choose("tap", "pick")
    table.tap("t1")
    table.tap("t3")
    assert table.piles["t3"] == ["TC", "9H"]
    for name in "9 of hearts", "10 of spades":
        table.page.get_by_role("button", name=name).dispatch_event("click")
    assert table.piles["t2"] == ["TS", "9H"]


def test_the_finish_is_sent_at_once_whatever_the_settings_and_then_celebrated(visit):
    position = ending("klondike", "JH KH", "KS QS JS", "QH")
    table = sit(visit, position, reduced_motion="no-preference")
    table.animate_at(0.001)
    table.start("t1>t4")
    assert table.page.inner_text("#moves") == "7"
    assert table.settle() == "won"
    expect(table.page.locator("#board.celebrating")).to_be_visible()
    expect(table.page.locator("#outcome")).to_be_hidden()
    table.animate_at(20)
    expect(table.page.locator("#outcome")).to_be_visible()
    table.game.refresh_from_db()
    assert table.game.won


def test_reduced_motion_animates_nothing(visit):
    table = sit(visit, partway("klondike", "-4D 9H", "TS"))
    table.page.evaluate("() => { Element.prototype.animate = () => { throw Error('moved') } }")
    table.play("t1>t2", "deal", "undo", "t2>t1", by="mouse")
    assert table.page.errors == []


def test_a_game_is_ended_from_the_menu_and_its_result_can_be_closed_and_reopened(visit):
    page = sit(visit, partway("steve", "9H 8H", "TS 2C"), phone=True).page
    audit(page)
    page.keyboard.press("?")
    expect(page.locator("#keys")).to_be_visible()
    audit(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Menu").click()
    audit(page)
    for _ in "menu", "confirmation":
        page.locator("dialog[open]").get_by_role("button", name="End game").click()
    expect(page.locator("#outcome")).to_be_visible()
    audit(page)
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#outcome")).to_be_hidden()
    page.get_by_role("button", name="Result").click()
    expect(page.locator("#outcome")).to_be_visible()


def test_settings_outlast_a_reload(visit):
    table = sit(visit, partway("steve", "9C", "9D", "9H", "9S"))
    page = table.page

    def colours():
        cards = page.locator("[data-card^='9']")
        return len(set(cards.evaluate_all("(all) => all.map((el) => getComputedStyle(el).color)")))

    assert colours() == 4
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_label("Sound")).not_to_be_checked()
    page.get_by_label("Sound").check()
    page.get_by_label("Two").check()
    table.reload()
    assert colours() == 2
    expect(page.get_by_label("Sound")).to_be_checked()

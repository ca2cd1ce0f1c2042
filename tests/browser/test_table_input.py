"""Input that is not one clean press: doubled, interrupted, or from another keyboard layout."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table, sit
from tests.coach.cases import SOLUTION, finished, running
from tests.positions import ending, partway

# The 8 can move as soon as the 9 has left it.
TWO_TO_PLAY = ("steve", "8S 9H", "TH", "9S")

FOCUS_RING = """() => {
    const focused = document.activeElement;
    const { outlineStyle, outlineWidth } = getComputedStyle(focused.querySelector(":scope > .face") ?? focused);
    return focused.checkVisibility() && outlineStyle !== "none" && parseFloat(outlineWidth) >= 2;
}"""  # noqa: E501

ADD_NOTE = """() => {
    const note = document.createElement("p");
    note.innerHTML = "<button>Got it</button>";
    note.onclick = () => note.remove();
    document.querySelector(".table-notes").append(note);
}"""


def moves(table):
    table.settle()
    return int(table.page.text_content("#moves"))


def double_click(table, point):
    table.page.mouse.dblclick(**point)


def double_tap(table, point):
    """Dated 150 ms apart, however slowly they are sent."""
    now = time.time()
    for at in now, now + 0.15:
        table.touch("touchStart", point, timestamp=at)
        table.touch("touchEnd", timestamp=at + 0.04)
        point = {"x": point["x"] + 3, "y": point["y"] + 2}


@pytest.mark.parametrize("press_twice", [double_click, double_tap])
def test_a_double_press_moves_one_card_or_deals_one_row(visit, press_twice):
    table = sit(visit, partway(*TWO_TO_PLAY), phone=press_twice is double_tap)
    press_twice(table, table.point("t1"))
    assert (moves(table), table.piles["t1"]) == (1, ["8S"])
    press_twice(table, table.point("stock"))
    assert moves(table) == 2


def test_a_stock_with_a_waste_turns_at_every_click_however_quick(visit):
    table = sit(visit, partway("klondike", "9H"))
    double_click(table, table.point("stock"))
    assert moves(table) == 2


def test_a_double_click_on_a_note_does_not_reach_the_card_under_it(visit):
    table = sit(visit, partway(*TWO_TO_PLAY))
    card = table.point("t1")
    table.page.evaluate(ADD_NOTE)
    button = table.page.get_by_role("button", name="Got it")
    button.evaluate(
        """(button, { x, y }) => Object.assign(
            button.style, { position: "fixed", left: `${x - 20}px`, top: `${y - 10}px` }
        )""",
        card,
    )
    double_click(table, card)
    expect(button).to_be_hidden()
    assert moves(table) == 0


def test_a_key_that_is_held_down_deals_one_row(visit):
    table = sit(visit, partway(*TWO_TO_PLAY))
    for _ in range(3):
        table.page.keyboard.down("d")
    assert moves(table) == 1


@pytest.mark.parametrize("button", ["right", "middle"])
def test_a_second_button_puts_a_dragged_card_back(visit, button):
    table = sit(visit, partway(*TWO_TO_PLAY))
    mouse = table.page.mouse
    mouse.move(**table.point("t1"))
    mouse.down()
    mouse.move(**table.point("t2"))
    expect(table.page.locator(".held")).to_have_count(1)
    mouse.down(button=button)
    mouse.up(button=button)
    mouse.up()
    assert moves(table) == 0
    assert table.is_drawn_in_place()


def test_a_second_finger_puts_a_dragged_card_back_and_plays_nothing(visit):
    table = sit(visit, partway(*TWO_TO_PLAY), phone=True)
    first, second = table.point("t2") | {"id": 1}, table.point("stock") | {"id": 2}
    table.touch("touchStart", table.point("t1") | {"id": 1})
    table.touch("touchMove", first)
    expect(table.page.locator(".held")).to_have_count(1)
    table.touch("touchStart", first, second)
    table.touch("touchEnd", second)
    table.touch("touchEnd")
    assert moves(table) == 0
    assert table.is_drawn_in_place()


def test_the_tables_keys_work_on_other_layouts(visit):
    table = sit(visit, partway(*TWO_TO_PLAY))
    dealt = table.piles
    for key in "вي":
        table.strike(key, "KeyD")
        assert len(table.piles["t1"]) == 3
        table.strike("я", "KeyZ", ctrl=True)
        assert table.piles == dealt
    for key, code in ("&", "Digit1"), (" ", "Space"), ("é", "Digit2"):
        table.strike(key, code)
    assert table.piles["t2"] == ["TH", "9H"]


def test_the_keys_of_hints_and_replays_work_on_other_layouts(visit):
    game = running(solution=SOLUTION)
    table = Table(visit(game.get_absolute_url(), game.player))
    table.strike("\N{CYRILLIC SMALL LETTER ER}", "KeyH")
    expect(table.page.locator("#hint")).to_be_visible()
    table.page.goto(f"/replays/{finished('t4>f').id}")
    table.strike("ß", "Minus")
    expect(table.page.locator("#speed")).to_have_value("0.5")


def test_focus_stays_in_sight_when_its_button_goes_and_enter_then_plays_nothing(visit):
    table = sit(visit, ending("stewart", "-QC KC JC"))
    page = table.page

    def press_twice(button):
        page.locator(button).press("Enter")
        made = moves(table)
        assert page.evaluate(FOCUS_RING), button
        page.keyboard.press("Enter")
        assert page.evaluate(FOCUS_RING), button
        assert moves(table) == made, button

    for undo in "#undo", "#back-to-choice":
        table.play("t1>f")
        press_twice(undo)
        expect(page.locator("#undo")).to_be_disabled()


def test_the_result_shows_the_focus_and_gives_it_back(visit):
    table = sit(visit, ending("stewart", "-QC KC JC"))
    page = table.page
    table.play("t1>f")
    for place in "#stuck", "#end":
        page.locator(place).get_by_role("button", name="End game").press("Enter")
    expect(page.locator("#outcome :focus")).to_be_visible()
    assert page.evaluate(FOCUS_RING)
    page.keyboard.press("Escape")
    expect(page.locator("#table :focus")).to_be_visible()
    assert page.evaluate(FOCUS_RING)


def test_a_button_answers_a_tap_straight_after_a_fast_drag(visit):
    table = sit(visit, partway("steve", "9H", "KC", "KD", "KH", "KS", "KS", "TS"), phone=True)
    start, end = table.point("t1"), table.point("t7")
    box = table.page.locator("#undo").bounding_box()
    middle = {"x": (start["x"] + end["x"]) / 2, "y": start["y"]}
    button = {"x": box["x"] + 20, "y": box["y"] + 20}
    # The times are given, so that the drag is as fast on any machine.
    began = time.time()
    drag = [
        ("touchStart", [start]),
        ("touchMove", [middle]),
        ("touchMove", [end]),
        ("touchEnd", []),
    ]
    for step, (kind, points) in enumerate([*drag, ("touchStart", [button]), ("touchEnd", [])]):
        table.touch(kind, *points, timestamp=began + step * 0.02)
    expect(table.page.locator("#moves")).to_have_text("2")


def test_a_tap_leaves_the_focus_where_its_move_put_it(visit):
    table = sit(visit, ending("stewart", "-KC QC", "KD"), phone=True)
    table.page.evaluate("""() => {
        addEventListener("pointerup", () => document.getElementById("undo").focus());
        addEventListener("click", () => document.body.classList.add("clicked"));
    }""")
    table.play("t2>f", by="keys")
    table.tap("t3")
    table.page.wait_for_selector("body.clicked")
    expect(table.page.locator("#undo")).to_be_focused()

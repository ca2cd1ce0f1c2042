import pytest
from playwright.sync_api import expect

from games.cards.engine.moves import parse_move
from games.cards.engine.rules import VARIANTS
from games.lessons.models import KnownGame
from games.lessons.steps import LESSONS
from games.play.models import Game
from tests import dailies
from tests.browser.audit import audit
from tests.browser.table import Table, pile_id, sit
from tests.positions import ending

pytestmark = pytest.mark.sqlite

LIT = """() => {
    const card = document.querySelector("#board .lit");
    const cards = [...card.parentElement.querySelectorAll("[data-card]")];
    return [card.parentElement.dataset.pile, cards.length - cards.indexOf(card)];
}"""


class Lesson(Table):
    """A table with no server behind it."""

    def __init__(self, page):
        self.page = page

    def tap_what_is_lit(self, written):
        """A plain tap must be enough, wherever the move goes."""
        if written == "undo":
            return self.page.tap("#undo")
        move = parse_move(written)
        place = ["stock", 1] if written == "deal" else [pile_id(*move[:2]), move.cards]
        if "gone" in self.piles:  # A pair's first card is lit. The stock's top is not what deals.
            place[1] = 2 if written == "deal" else 1
        assert self.page.evaluate(LIT) == place
        return self.tap(*place)

    def finish(self, variant, by):
        """Leaves the focus on the button that leads on."""
        steps = LESSONS[variant]
        for step in steps:
            expect(self.page.locator("#step-title")).to_have_text(step.title)
            for move, _ in step.script():
                self.tap_what_is_lit(move) if by == "touch" else self.start(move)
            expect(self.page.locator("#step-words")).to_have_text(step.result)
            if step is not steps[-1]:
                self.page.wait_for_selector("#next:focus")
                self.page.tap("#next") if by == "touch" else self.page.keyboard.press("Enter")
        expect(self.page.locator("#onward")).to_be_focused()


@pytest.mark.parametrize("by", ["touch", "keys"])
@pytest.mark.timeout(300)
def test_every_lesson_is_finished(visit, by):
    page = visit(None, phone=by == "touch")
    for variant in VARIANTS:
        page.goto(f"/learn/{variant}")
        Lesson(page).finish(variant, by)
        expect(page.locator("#step-title")).to_contain_text("You won.")
    assert sorted(KnownGame.objects.values_list("variant", flat=True)) == sorted(VARIANTS)

    dailies.short_deal(variant, in_pool=True)
    page.keyboard.press("Enter")
    Table(page)
    assert Game.objects.get().player == KnownGame.objects.first().player


def test_a_cell_is_called_a_cell(visit):
    page = visit("/learn/freecell#step-3")
    expect(page.locator("#instruction")).to_contain_text("Move the 9 of hearts to an empty cell.")


def test_a_first_daily_starts_its_clock_only_after_the_lesson(visit):
    dailies.daily()
    page = visit("/daily/stewart", phone=True)
    page.get_by_role("link", name="Lesson").tap()
    page.wait_for_url("**/learn/**")
    Lesson(page).finish("stewart", "touch")
    page.tap("#onward")
    assert not Game.objects.exists()
    page.get_by_role("button", name="Start").tap()
    Table(page)
    assert Game.objects.get().opens_at is not None


def test_a_wrong_move_gets_a_kind_word_and_changes_nothing(visit):
    page = visit("/learn/steve#step-2")
    lesson, toast = Lesson(page), page.locator("#toast")
    before = lesson.piles
    lesson.start("t4>t5", "mouse")
    expect(toast).to_have_text("Not quite. A card goes on any card one rank higher.")
    lesson.start("t4>t1", "mouse")
    expect(toast).to_have_text("That move is allowed, but this step needs another.")
    lesson.click("t3", 2)
    expect(toast).to_contain_text("Not that one. Only cards of one suit move together")
    page.keyboard.press("u")
    expect(toast).to_have_text("There is no need to undo here.")
    assert lesson.piles == before
    assert lesson.is_drawn_in_place()
    assert page.evaluate(LIT) == ["t3", 1]
    lesson.start("t3>t5", "mouse")
    expect(page.locator("#instruction-words")).to_have_text("Send the ace of hearts up.")
    expect(toast).to_be_hidden()


def test_any_empty_pile_will_do(visit):
    page = visit("/learn/martha#step-2")
    for move in "t2>t4x2", "t2>t9", "t2>f":
        Lesson(page).start(move)
    expect(page.locator("#next")).to_be_visible()
    assert Lesson(page).piles["t9"] == ["KD"]


def test_a_screen_reader_hears_each_step_and_a_reload_keeps_the_place(visit):
    page = visit("/learn/stewart")
    said, lesson = page.locator("#announcer"), Lesson(page)
    expect(said).to_contain_text("Step 1 of 6: Up from the ace. You win by")
    expect(said).to_contain_text("Send the 2 of hearts up. From pile 2 to the foundation.")
    audit(page)
    page.get_by_role("button", name="jack of clubs").dispatch_event("click")
    expect(said).to_contain_text("No move for the jack of clubs. Send the 2 of hearts up.")
    page.get_by_role("button", name="2 of hearts").dispatch_event("click")
    expect(said).to_contain_text("pile 2 shows 9 of clubs. Send the 3 of hearts up.")
    lesson.start("t3>f")
    expect(said).to_contain_text("and so on up to the king.")
    page.click("#next")
    expect(said).to_contain_text("Step 2 of 6: Down in suit.")
    expect(page.locator("#board")).to_be_focused()
    page.reload()
    expect(page.locator("#step-title")).to_have_text("Down in suit")


def test_the_rules_open_at_the_table_in_one_tap(visit):
    table = sit(visit, ending("stewart", "-KC QC", "KD"), phone=True)
    page, address = table.page, table.page.url
    page.get_by_role("button", name="Rules").tap()
    expect(page.locator("#rules")).to_contain_text("the 7♥ goes only on the 8♥")
    expect(page.locator("#rules .three-lines")).to_be_in_viewport(ratio=1)
    audit(page)
    page.locator("#rules").get_by_role("button", name="Close").tap()
    table.play("t1>f", by="touch")
    assert (page.url, table.agrees_with_server()) == (address, True)


def test_the_winning_tap_does_not_cut_its_own_celebration_short(visit):
    page = visit("/learn/steve#step-6", phone=True, reduced_motion="no-preference")
    lesson = Lesson(page)
    *moves, last = LESSONS["steve"][-1].moves
    for move in moves:
        lesson.start(move)
    lesson.rest()
    lesson.animate_at(0.01)
    lesson.tap_what_is_lit(last)
    expect(page.locator("#onward")).to_be_focused()
    assert page.locator("#board.celebrating").count() == 1

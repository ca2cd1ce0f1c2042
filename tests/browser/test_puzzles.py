import pytest
from playwright.sync_api import expect

from games.cards.engine.visibility import view
from games.puzzles.models import PuzzleAttempt
from tests.browser.audit import audit
from tests.browser.puzzle import PuzzleTable
from tests.puzzles.cases import CELLS_FULL, CELLS_FULL_ANSWER, CRAMPED, stored

pytestmark = pytest.mark.sqlite


def test_a_visitor_solves_one_by_touch_through_a_reload_and_a_tunnel(visit):
    first, second = stored(CRAMPED, mu=1200), stored(CRAMPED, mu=1400)
    page = visit("/puzzles", phone=True)
    table, title = PuzzleTable(page), page.locator("#puzzle-title")
    assert page.url.endswith(first.id)
    expect(title).to_have_text("Empty a pile")
    audit(page)

    table.tap("t5")
    assert table.settle() == "playing"
    expect(page.locator("#puzzle-words")).to_contain_text("still wins")
    page.reload()
    table.settle()
    assert table.piles["t8"][-1] == "9C"

    # The queen could go on any king, so a tap only picks her up.
    table.tap("t5")
    expect(page.locator("#board .picked")).to_have_attribute("data-card", "QD")
    page.context.set_offline(True)
    table.tap("t1")
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    assert table.settle() == "playing"
    page.errors[:] = [error for error in page.errors if "DISCONNECTED" not in error]

    table.play("t5>t4", "t5>t1", by="touch")
    expect(title).to_have_text("Solved!")
    expect(page.locator("#puzzle-words")).to_contain_text("10 of diamonds onto the jack")
    expect(page.locator("#rating-change")).to_contain_text("+")
    assert PuzzleAttempt.objects.get().moves == "t5>t8 t5>t1 t5>t4 t5>t1"
    page.tap("#next")
    page.wait_for_url(f"**/{second.id}")

    table.settle()
    page.tap("#answer")  # As a second tap on "Next" would.
    expect(page.locator("#give-up")).to_be_visible()
    assert not second.attempts.exists()
    page.locator("#give-up").get_by_role("button", name="Give up").tap()
    expect(title).to_have_text("The answer")
    assert second.attempts.get().solved is False


def test_a_puzzle_of_freecell_is_solved_by_touch(visit):
    stored(CELLS_FULL)
    page = visit("/puzzles?game=freecell", phone=True)
    table, title = PuzzleTable(page), page.locator("#puzzle-title")
    expect(title).to_have_text("Free a cell")
    table.play(*CELLS_FULL_ANSWER.split(), by="touch")
    expect(title).to_have_text("Solved!")


def test_by_keys_a_wrong_move_is_refuted_and_the_answer_can_be_watched_and_tried(visit):
    puzzle = stored()
    page = visit("/puzzles")
    table, said = PuzzleTable(page), page.locator("#announcer")
    words = page.locator("#puzzle-words")
    expect(said).to_contain_text("Win from here. The natural move loses")
    page.keyboard.press("u")
    expect(page.locator("#toast")).to_have_text("A puzzle has no undo")

    table.play("t2>t1")
    expect(said).to_contain_text("no line wins. Here the 10 of clubs is needed, and is buried.")
    expect(page.locator("#board .lit")).to_have_attribute("data-card", "TC")
    assert table.piles["t4"] == []  # Play went on as far as it could.
    expect(page.locator("#next")).to_be_focused()
    change = page.locator("#rating-change").inner_text()
    assert change.startswith("−")
    audit(page)

    page.click("#answer")
    expect(words).to_contain_text("First move the queen of clubs onto the king of clubs.")
    assert not any(table.piles[f"t{pile}"] for pile in range(1, 13))
    page.click("#again")
    assert table.shows(view(puzzle.position))
    table.play("t4>t5", "t1>t3")
    expect(page.locator("#puzzle-title")).to_have_text("Solved!")
    expect(page.locator("#rating-change")).to_have_text(change)
    assert PuzzleAttempt.objects.get().solved is False

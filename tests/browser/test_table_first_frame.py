"""A tapped card takes off at once, and the rest of the table is drawn a frame later."""

import pytest
from playwright.sync_api import expect

from games.play.models import LoggedMove
from tests.browser.table import sit
from tests.positions import partway
from tests.servers import eventually

# The page gets no frame until `release()`, as on a very slow phone.
HOLD_FRAMES = """() => {
    const [request, held] = [requestAnimationFrame, []];
    window.requestAnimationFrame = (callback) => held.push(callback);
    window.release = () => {
        window.requestAnimationFrame = request;
        held.forEach((callback) => requestAnimationFrame(callback));
    };
}"""

FLYING = "document.getAnimations().map(({ effect }) => effect.target.dataset.card).filter(Boolean)"


@pytest.fixture
def table(visit):
    position = partway("steve", "KC 9H 8H", "TS", "5D", "6C", "KD", "KH", "KS", "KS")
    table = sit(visit, position, phone=True, reduced_motion="no-preference")
    table.rest()
    table.page.evaluate(HOLD_FRAMES)
    return table


def stored(table):
    moves = LoggedMove.objects.filter(game=table.game).order_by("seq")
    return list(moves.values_list("move", flat=True))


def test_a_tapped_run_is_sent_and_flies_before_it_changes_piles_and_keeps_its_flight(table):
    page = table.page
    table.animate_at(0)
    table.tap("t1", 2)
    assert sorted(page.evaluate(FLYING)) == ["8H", "9H"]
    assert page.get_attribute("#table", "data-unanswered") == "1"
    eventually(lambda: stored(table) == ["t1>t2x2"])
    assert table.piles["t2"] == ["TS"]

    card = page.locator('[data-pile^="t"] [data-card="8H"]')
    flight, seen = card.evaluate_handle("(el) => el.getAnimations()[0]"), card.bounding_box()
    page.evaluate("release()")
    expect(page.locator('[data-pile="t2"] [data-card]')).to_have_count(3)
    assert card.evaluate("(el, flight) => el.getAnimations()[0] === flight", flight)
    assert card.bounding_box() == pytest.approx(seen, abs=1)
    table.animate_at(1)
    assert table.agrees_with_server()
    assert table.is_drawn_in_place()


def test_taps_and_keys_that_outrun_the_frames_are_played_in_order(table):
    table.tap("t1", 2)
    table.tap("t3")
    table.tap("stock")
    table.page.keyboard.press("u")
    table.page.evaluate("release()")
    assert table.agrees_with_server()
    assert stored(table) == ["t1>t2x2", "t3>t4", "deal", "undo"]
    assert table.is_drawn_in_place()

"""What fits, what can be read, and what is loaded."""

import pytest
from playwright.sync_api import expect

from games.cards.engine.moves import DEAL
from games.cards.engine.rules import VARIANTS
from games.cards.engine.shuffle import deal
from games.cards.engine.steps import play_all
from tests import make
from tests.browser import tour
from tests.browser.table import Table, sit
from tests.coach.cases import SOLUTION, running
from tests.positions import partway

SIZES = [(320, 568), (375, 667), (768, 1024), (1440, 2560)]

OFF_SCREEN = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const { scrollWidth, scrollHeight } = document.documentElement;
    const parts = document.querySelectorAll("[data-card] svg, .table-bar > *, .table-actions > *");
    const outside = [...parts].filter((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    });
    return [scrollWidth - innerWidth, scrollHeight - innerHeight, outside.length];
}"""

PHONES = [{"width": 360, "height": 640}, {"width": 667, "height": 375}]

# For each card of the waste, whether the outline of its first suit sign is uncovered.
SUITS_SHOWN = """() => [...document.querySelectorAll('[data-pile="w"] .card')].map((card) => {
    const suit = card.querySelector(".rank + path");
    return [0, 10, 20, 30, 40, 50, 60].every((along) => {
        const { x, y } = suit.getPointAtLength(along).matrixTransform(suit.getScreenCTM());
        return card.contains(document.elementFromPoint(x, y));
    });
})"""

IS_WHOLE = "(box) => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight"

# Whether an element is wholly on the screen, with nothing over it.
IN_SIGHT = """(element) => {
    const { x, width, top, bottom } = element.getBoundingClientRect();
    const shows = (y) => element.contains(document.elementFromPoint(x + width / 2, y));
    return shows(top + 2) && shows(bottom - 2);
}"""


@pytest.mark.parametrize(
    ("variant", "deals"), [("steve", 9), ("stewart", 0), ("klondike-3", 1), ("pyramid", 1)]
)
def test_nothing_scrolls_or_leaves_the_screen_at_any_size(visit, variant, deals):
    page = sit(visit, play_all(deal(VARIANTS[variant], "fit"), [DEAL] * deals)).page
    for width, height in [*SIZES, *(size[::-1] for size in SIZES)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OFF_SCREEN) == [0, 0, 0], (width, height)


def test_a_small_phone_shows_every_games_whole_name_in_a_bar_of_one_height(visit):
    page = sit(visit, deal(VARIANTS["spider-4"], "name"), phone=True, viewport=PHONES[0]).page
    name, bar = page.locator(".table-title > :first-child"), page.locator(".table-bar")
    heights = set()
    for rules in VARIANTS.values():
        name.evaluate("(name, text) => { name.textContent = text; }", rules.name)
        assert name.evaluate(IS_WHOLE), rules.name
        heights.add(bar.bounding_box()["height"])
    assert len(heights) == 1


@pytest.mark.parametrize(("variant", "face_up"), [("steve", 36), ("stewart", 28)])
def test_every_rank_of_a_fresh_deal_is_13_pixels_tall_on_a_phone(visit, variant, face_up):
    table = sit(visit, deal(VARIANTS[variant], "read"), phone=True)
    heights = [height for pile in table.piles for _, height in table.readable_ranks(pile)]
    assert len(heights) == face_up
    assert min(heights) >= 13


def test_the_page_names_every_module_so_that_none_waits_for_another(visit):
    page = sit(visit, deal(VARIANTS["steve"], "load")).page
    named = page.locator("[rel=modulepreload], script[src]").evaluate_all(
        "(all) => all.map((el) => el.href ?? el.src)"
    )
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert {url for url in loaded if url.endswith(".js")} == set(named)


def test_draw_three_shows_the_suit_of_all_three_cards(visit):
    page = sit(visit, partway("klondike-3", "9H", waste="TS QD TC")).page
    for width, height in [(360, 640), *SIZES[:3], (667, 375)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(OFF_SCREEN)
        assert page.evaluate(SUITS_SHOWN) == [True] * 3, (width, height)


def test_a_hint_covers_no_part_of_the_board(visit):
    game = running(solution=SOLUTION)
    page = Table(visit(game.get_absolute_url(), game.player)).page
    page.keyboard.press("h")
    expect(page.locator("#hint")).to_contain_text("onto the king of clubs")
    expect(page.locator("#announcer")).to_contain_text("From pile 1 to pile 3.")
    for size in *PHONES, {"width": 1366, "height": 768}:
        page.set_viewport_size(size)
        hint, board = (page.locator(part).bounding_box() for part in ("#hint", "#board"))
        assert hint["y"] + hint["height"] <= board["y"], size


def test_the_last_of_eight_racers_sees_their_own_row_and_rematch_without_scrolling(visit):
    own = tour.finished_race(*map(make.player, [*tour.NAMES, "Slow Loris"]))[-1]
    page = visit(None, own.player)
    for path in own.game.get_absolute_url(), f"/races/{own.race_id}":
        page.goto(path)
        expect(page.locator(".standings tbody tr")).to_have_count(8)
        for size in *PHONES, {"width": 1366, "height": 768}:
            page.set_viewport_size(size)
            for part in (
                page.locator("tr[aria-current]"),
                page.get_by_role("button", name="Rematch"),
            ):
                assert part.evaluate(IN_SIGHT), (path, size, part)


@pytest.mark.parametrize("device", ["dark", "light"])
def test_automatic_dark_mode_leaves_a_spade_as_it_is(visit, device):
    """On a light device, Chromium darkens even a page that declines."""
    page = sit(visit, partway("klondike", "9S"), color_scheme=device).page
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    box = page.locator('[data-card="9S"]').bounding_box()
    inside = {key: box[key] + (12 if key in "xy" else -24) for key in box}
    before = page.screenshot(clip=inside)
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert page.screenshot(clip=inside) == before

"""What fits, what can be read, and what is loaded."""

import pytest

from games.engine.moves import DEAL
from games.engine.rules import VARIANTS
from games.engine.shuffle import deal
from games.engine.steps import play_all
from tests.browser.table import sit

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


@pytest.mark.parametrize(("variant", "deals"), [("steve", 9), ("stewart", 0), ("klondike-3", 1)])
def test_nothing_scrolls_or_leaves_the_screen_at_any_size(visit, variant, deals):
    page = sit(visit, play_all(deal(VARIANTS[variant], "fit"), [DEAL] * deals)).page
    for width, height in [*SIZES, *(size[::-1] for size in SIZES)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OFF_SCREEN) == [0, 0, 0], (width, height)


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

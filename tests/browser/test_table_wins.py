"""Whole proved deals, won through the page."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine.rules import VARIANTS
from tests import make
from tests.browser.table import sit

# Keys are the quickest to send, so the longer games have them.
HANDS = dict.fromkeys(VARIANTS, "keys") | {"stewart": "touch", "stewart-buried": "mouse"}
SCREENS = {
    "touch": {"width": 375, "height": 667},
    "mouse": {"width": 1024, "height": 640},
    "keys": {"width": 568, "height": 320},
}


@pytest.mark.parametrize(("variant", "hand"), HANDS.items())
def test_a_whole_game_is_won_through_the_page(visit, variant, hand):
    deal = make.proved_deal(variant, opens_at=timezone.now())
    table = sit(visit, deal, phone=hand == "touch", viewport=SCREENS[hand])
    table.win(deal.moves, by=hand)
    table.game.refresh_from_db()
    assert table.game.won
    expect(table.page.locator("#score")).to_have_text(str(VARIANTS[variant].cards))

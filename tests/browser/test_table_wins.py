"""Proved deals, won through the page."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.cards.building.engine.moves import FOUNDATION
from games.cards.engine.rules import VARIANTS
from tests import make
from tests.browser.table import sit

# Keys are the quickest to send, so they have every game that needs no other hand.
HANDS = dict.fromkeys(VARIANTS, "keys") | {
    "stewart": "touch",
    "klondike": "touch",
    "freecell": "touch",
    "spider-1": "touch",
    "spider-2": "touch",
    "spider-4": "touch",
    "stewart-buried": "mouse",
    "martha": "mouse",
}
SCREENS = {
    "touch": {"width": 375, "height": 667},
    "mouse": {"width": 1024, "height": 640},
    "keys": {"width": 568, "height": 320},
}


def win(visit, deal, hand, after=0):
    screen = {"phone": hand == "touch", "viewport": SCREENS[hand]}
    table = sit(visit, deal, played=deal.moves[:after], **screen)
    table.win(deal.moves[after:], by=hand)
    table.game.refresh_from_db()
    assert table.game.won
    expect(table.page.locator("#score")).to_have_text(str(table.game.rules.cards))


@pytest.mark.parametrize(("variant", "hand"), HANDS.items())
def test_a_whole_game_is_won_through_the_page(visit, variant, hand):
    win(visit, make.proved_deal(variant, opens_at=timezone.now()), hand)


def test_a_game_that_was_left_part_played_is_won_through_the_page(visit):
    deal = make.proved_deal("steve", opens_at=timezone.now())
    building = [index for index, move in enumerate(deal.moves) if move.target != FOUNDATION]
    win(visit, deal, "keys", after=building[-10])

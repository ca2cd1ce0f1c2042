"""Pyramid and TriPeaks at the table."""

import re

import pytest
from playwright.sync_api import expect

from games.cards.computer.prove import prove_fair
from games.cards.engine.history import History
from games.cards.engine.notation import all_cards
from games.cards.engine.visibility import view
from games.daily.days import close_of
from games.daily.models import Daily
from games.deals.services import store
from games.play.models import Game
from tests import dailies, make
from tests.browser.audit import audit
from tests.browser.table import Table, sit
from tests.positions import CLEARING, laid_out

SMALL = {"width": 360, "height": 640}
CARD = re.compile(r'"-?([A2-9TJQK][CDHS])"')
TWO_EIGHTS = laid_out("pyramid", "7D", "3S JC", "8H 5D KS", stock="8C 9H 4D")


@pytest.mark.parametrize("rules", CLEARING.values(), ids=CLEARING)
def test_the_daily_is_won_by_taps_on_a_phone_and_no_hidden_card_reaches_the_page(visit, rules):
    deal = store(prove_fair(rules, "daily"), opens_at=close_of(dailies.day()))
    Daily.objects.create(variant=rules.id, date=dailies.day(), deal=deal)
    page, frames = visit(f"/daily/{rules.id}", make.player(), phone=True, viewport=SMALL), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda x: frames.append(x)))
    page.get_by_role("button", name="Start").tap()
    table, history, seen = Table(page), History(deal.position), set()
    audit(page)
    heights = [height for pile in table.piles for _, height in table.readable_ranks(pile)]
    assert min(heights) >= 13
    for move in deal.moves:
        shown = view(history.position)
        assert table.shows(shown)
        seen |= set(all_cards(rules.engine.read_view(rules, shown)))
        assert set(CARD.findall(" ".join([page.content(), *frames]))) == seen
        table.play(move, by="touch")
        history.play(move)
    expect(page.locator("#outcome b[data-rank]")).to_have_text("1st of 1")
    assert (Game.objects.get().score, Game.objects.get().seq) == (28, len(deal.moves))


def test_one_tap_plays_a_king_or_an_only_pair_and_a_choice_takes_two(visit):
    table = sit(visit, TWO_EIGHTS, phone=True)
    page = table.page
    table.tap("p2")
    expect(page.locator("#toast")).to_have_text("Another card lies on that one")
    table.tap("p6")
    table.tap("p5")
    lit = page.locator("#board .target")
    assert lit.evaluate_all("(all) => all.map((card) => card.dataset.card)") == ["8H", "8C"]
    table.tap("stock")
    assert table.piles["gone"][-3:] == ["KS", "5D", "8C"]
    table.play("undo")
    table.tap("p4")
    assert table.piles["gone"][-2:] == ["8H", "5D"]
    assert table.agrees_with_server()


def test_the_stocks_card_is_dragged_to_its_partner_and_its_back_deals_even_when_it_has_one(visit):
    table = sit(visit, TWO_EIGHTS)
    table.click("stock", 2)
    assert table.piles["w"] == ["8C"]
    table.play("undo")
    table.drag(table.point("stock"), table.point("p4"))
    expect(table.page.locator("#toast")).to_have_text("Those add up to 16, not 13")
    table.drag(table.point("stock"), table.point("p5"))
    table.settle()
    table.click("stock")
    assert (table.piles["p5"], table.piles["w"]) == ([], ["9H"])
    assert table.agrees_with_server()


def test_a_redeal_is_taken_back_after_a_reload_and_the_last_pass_ends_stuck(visit):
    table = sit(visit, laid_out("pyramid", "2C", stock="5D 6D 7D"), phone=True)
    table.play(*["deal"] * 4, by="touch")
    expect(table.page.locator('[data-pile="stock"]')).to_have_attribute("data-note", "Pass 2/3")
    table.page.add_init_script("sessionStorage.clear()")
    table.reload()
    table.play("undo", by="touch")
    assert table.piles["w"] == ["5D", "6D", "7D"]
    table.play(*["deal"] * 8, by="touch")
    assert table.settle() == "stuck"


def test_a_double_tap_deals_one_card_where_there_is_no_redeal(visit):
    table = sit(visit, laid_out("tripeaks", "9C", stock="2D 3D 4D", waste="KD"))
    table.page.mouse.dblclick(**table.point("stock"))
    table.settle()
    assert table.piles["w"][-2:] == ["KD", "2D"]


def test_a_player_who_cannot_see_learns_the_layout_and_hears_each_move(visit):
    table = sit(visit, laid_out("tripeaks", ". 8S 4D", ". . TH 9C", stock="2D", waste="JD"))
    keys, said = table.page.keyboard, table.page.locator("#announcer")
    keys.press("g")
    expect(said).to_contain_text("Row 1: cleared, face-down card, 4 of diamonds. Row 2: cleared, ")
    keys.press("t")
    expect(said).to_contain_text("Free: 10 of hearts, 9 of clubs, 4 of diamonds. Waste: jack of")
    for key in "1", "ArrowUp", "r":
        keys.press(key)
    expect(said).to_contain_text("covered: face-down card, under 10 of hearts and 9 of clubs.")
    for key in "1", "Enter":
        keys.press(key)
    expect(said).to_contain_text("10 of hearts onto the jack of diamonds.")
    keys.press("Enter")  # The cursor has gone on to the nearest free card.
    expect(said).to_contain_text("Free: 8 of spades.")
    table.page.get_by_role("button", name="8 of spades").dispatch_event("click")
    assert table.piles["w"][-1] == "8S"

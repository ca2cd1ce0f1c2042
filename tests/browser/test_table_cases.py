"""Things that went wrong for players at other tables. Those of the connection are next door."""

from playwright.sync_api import expect

from games.cards.engine.visibility import view
from tests.browser.table import sit
from tests.positions import ending, partway

TURNING = ("klondike", "-4D 9H", "TS")


def test_a_card_that_another_may_need_to_lie_on_stays_down(visit):
    position = partway("steve", "5H", "9C 4S", "4C 2D", "3S", up="4C 4D 4H 4S 3C AD 4H 2S")
    table = sit(visit, position, autoplay=True)
    table.play("t4>f")
    # The 2 is safe and goes, so it is not for want of automatic play that the 5 stays.
    assert table.piles["f6"][-1] == "2D"
    assert table.piles["t1"] == ["5H"]


def test_a_card_taken_back_stays_where_it_was_put_even_after_a_reload(visit):
    table = sit(visit, partway("klondike", "3S", "9H", "TS", up="2C 2D 2H 2S"), autoplay=True)
    table.play("f3>t1")
    assert table.piles["t1"] == ["3S", "2H"]
    table.reload()
    table.play("t2>t3")
    assert table.piles["t1"] == ["3S", "2H"]


def test_one_undo_takes_back_a_move_with_the_three_cards_that_it_sent_up(visit):
    position = partway("klondike", "-2H AH 9H", "TS", "AC")
    table = sit(visit, position, autoplay=True)
    table.play("t1>t2")
    assert (table.piles["f1"], table.piles["f3"]) == (["AC"], ["AH", "2H"])
    table.play("undo")
    assert table.shows(view(position))
    assert table.agrees_with_server()
    table.play("t1>t2")
    assert (table.piles["f1"], table.piles["f3"]) == (["AC"], ["AH", "2H"])


def test_the_waste_of_draw_three_klondike_is_not_played_automatically(visit):
    table = sit(visit, partway("klondike-3", "AC 9H", "TS", waste="5C AH"), autoplay=True)
    table.play("t1>t2")
    assert table.piles["f1"] == ["AC"]
    assert table.piles["w"] == ["5C", "AH"]


def test_an_undo_turns_the_card_face_down_again(visit):
    position = partway(*TURNING)
    table = sit(visit, position)
    table.play("t1>t2")
    assert table.piles["t1"] == ["4D"]
    table.play("undo")
    assert table.shows(view(position))
    assert table.agrees_with_server()


def test_an_undo_still_counts_after_a_reload(visit):
    position = partway(*TURNING)
    table = sit(visit, position)
    table.play("t1>t2")
    table.reload()
    table.play("undo")
    table.reload()
    assert table.shows(view(position))
    expect(table.page.locator("#moves")).to_have_text("2")
    table.game.refresh_from_db()
    assert table.game.used_undo


def test_ten_taps_on_one_pile_leave_every_card_where_the_server_has_it(visit):
    position = partway("steve", "5C 4D 3S 9H 8H AC", "TS", "6H", "9D", "5S", "4C")
    table = sit(visit, position, autoplay=True, phone=True, reduced_motion="no-preference")
    table.rest()
    for pile in "t1", "stock":
        point = table.point(pile, 1)
        for count in range(10):
            # From side to side, or the page would take them for double taps.
            table.page.touchscreen.tap(point["x"] + (-8, 8)[count % 2], point["y"])
    assert table.agrees_with_server()
    assert int(table.page.inner_text("#moves")) > 11
    assert table.is_drawn_in_place()


def test_an_undo_while_a_card_is_sliding_leaves_it_where_the_server_has_it(visit):
    position = partway(*TURNING)
    table = sit(visit, position, reduced_motion="no-preference")
    table.rest()
    table.animate_at(0.001)
    table.click("t1")
    assert table.page.locator('[data-card="9H"]').evaluate("(card) => card.getAnimations().length")
    table.page.keyboard.press("u")
    table.animate_at(1)
    assert table.agrees_with_server()
    assert table.shows(view(position))
    assert table.is_drawn_in_place()


def test_every_card_of_a_pile_of_25_can_be_read_and_picked_on_a_phone_on_its_side(visit):
    mixed = "2C 7D JS 4C 9D KS 6C JD 2S 8C KD 4S TC"
    cards = f"{mixed} KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"
    position = partway("steve", "KC", cards)
    table = sit(visit, position, phone=True, viewport={"width": 667, "height": 375})
    table.tap("t2", 20)
    assert [(card, height >= 13) for card, height in table.readable_ranks("t2")] == [
        (card, True) for card in cards.split()
    ]
    table.tap("t2", 25)
    expect(table.page.locator("#toast")).to_contain_text("Only cards of one suit")
    table.tap("t2", 11)
    assert table.settle() == "playing"
    assert table.piles["t1"] == ["KC", *cards.split()[-11:]]


def test_a_player_who_cannot_see_learns_every_pile_moves_and_hears_the_outcome(visit):
    table = sit(visit, partway("klondike", "-4D 9H 8S", "TS", "TC", waste="2C 7D", up="AC"))
    page, heard = table.page, table.page.locator("#announcer")
    names = []
    for key in ["w", *["ArrowRight"] * 12]:
        page.keyboard.press(key)
        focused = page.locator(":focus")
        names.append(
            f"{focused.locator('..').get_attribute('aria-label')}: "
            f"{focused.get_attribute('aria-label')}"
        )
    assert names[:3] == [
        "waste, 2 cards: 7 of diamonds",
        "foundation 1, clubs, 1 card: ace of clubs",
        "foundation 2, diamonds, empty: empty",
    ]
    assert names[5] == "pile 1, 3 cards, 1 face down: 8 of spades"
    assert names[-1] == "stock, 44 cards: face-down card"

    page.keyboard.type("1r")
    expect(heard).to_contain_text("8 of spades, 9 of hearts, face-down card.")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Space")
    expect(heard).to_contain_text("9 of hearts and 1 more. It can go to pile 2, or pile 3.")
    page.keyboard.press("3")
    expect(heard).to_contain_text("pile 1 shows 4 of diamonds.")
    assert table.piles["t3"] == ["TC", "9H", "8S"]
    expect(page.locator(":focus")).to_have_accessible_name("8 of spades")


def test_a_game_with_no_move_left_says_so_and_offers_a_way_back(visit):
    table = sit(visit, ending("stewart", "-QC KC JC"))
    expect(table.page.locator("#stuck")).to_be_hidden()
    table.play("t1>f")
    expect(table.page.locator("#stuck")).to_contain_text("lost as it stands")
    table.page.click("#stuck >> text=Back to my last choice")
    expect(table.page.locator("#stuck")).to_be_hidden()
    assert table.agrees_with_server()


def test_a_stuck_game_is_ended_only_after_asking_even_by_a_double_click(visit):
    table = sit(visit, ending("stewart", "-QC KC JC"))
    page = table.page
    table.play("t1>f")
    page.locator("#stuck").get_by_role("button", name="End game").dblclick()
    page.get_by_role("button", name="Keep playing").click()
    assert table.settle() == "stuck"
    for place in "#stuck", "#end":
        page.locator(place).get_by_role("button", name="End game").click()
    table.wait_for("ended")

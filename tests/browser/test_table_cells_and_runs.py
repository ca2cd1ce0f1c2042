"""What FreeCell and Spider add to the table: cells, and runs that leave by themselves."""

from django.utils import timezone
from playwright.sync_api import expect

from games.cards.engine.visibility import view
from games.races.services import rooms
from tests import make
from tests.browser.audit import audit
from tests.browser.table import Table, sit
from tests.positions import ending, partway
from tests.races import racing

SMALL_PHONE = {"width": 360, "height": 640}
HEARTS = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"
# With no space, two empty cells give room for three cards. Pile 1 ends in a run of four.
CRAMPED = ending(
    "freecell",
    *("KD QS JH TS 9H", "KH", "QC KC", "TH JC", "JD KS", "QH", "JS", "QD"),
    cells="- TC - TD",
)


def test_a_run_with_no_room_says_how_many_cards_could_move_however_it_is_played(visit):
    table = sit(visit, CRAMPED, phone=True)
    toast, heard = table.page.locator("#toast"), table.page.locator("#announcer")
    for attempt in (
        lambda: table.tap("t1", 4),
        lambda: table.play("t1>t2x4", by="touch"),
        lambda: table.play("t1>t2x4", by="keys"),
    ):
        table.page.evaluate("toast.textContent = announcer.textContent = ''")
        attempt()
        for place in toast, heard:
            expect(place).to_contain_text("There is room to move only 3 cards, not 4")
    assert table.shows(view(CRAMPED))


def test_the_cells_are_played_by_drag_tap_and_key_and_are_heard(visit):
    table = sit(visit, CRAMPED, phone=True)
    page, heard = table.page, table.page.locator("#announcer")
    table.swipe(table.point("t4"), table.point("c3"))
    assert (table.piles["c1"], table.piles["c3"]) == (["JC"], [])
    expect(heard).to_contain_text("jack of clubs to a cell.")
    table.tap("t5")
    assert table.piles["c3"] == ["KS"]
    page.keyboard.press("3")
    table.strike("\N{CYRILLIC SMALL LETTER ES}", "KeyC")
    expect(page.locator("#toast")).to_have_text("Every cell is full")
    page.keyboard.type("ww ")
    expect(heard).to_contain_text("10 of clubs. It can go to the foundation, or pile 5.")
    page.keyboard.press("5")
    expect(heard).to_contain_text("10 of clubs to pile 5. cell 2 is empty.")
    audit(page)
    assert table.agrees_with_server()
    table.reload()
    table.play("undo", "undo", "undo")
    assert table.shows(view(CRAMPED))


def test_a_row_is_refused_with_its_reason_and_the_run_that_it_completes_leaves(visit):
    piles = [f"-9S {HEARTS}", "", "-8H -7H -6H -5H -4H -3H -2H AH TS"]
    piles += [f"{rank}S" for rank in "8765432"]
    position = ending("spider-2", *piles, stock="AH AS KS QS JS KH QH JH TH 9H")
    table = sit(visit, position, phone=True, reduced_motion="no-preference")
    page, heard = table.page, table.page.locator("#announcer")
    expect(page.locator('[data-pile="stock"]')).to_have_accessible_name("stock, 1 row")
    table.rest()
    table.tap("stock")
    for place in page.locator("#toast"), heard:
        expect(place).to_contain_text("Every pile needs a card before a row is dealt")
    table.play("t3>t2")
    before = table.piles
    table.play("deal")
    expect(heard).to_contain_text("A whole run of hearts went up. 6 of 8 runs are up.")
    assert table.piles["t1"] == ["9S"]
    assert table.agrees_with_server()
    assert table.is_drawn_in_place()
    table.game.refresh_from_db()
    expect(page.locator("#score")).to_have_text(str(table.game.score))
    table.reload()
    table.play("undo")
    assert table.piles == before
    table.play("deal")
    dealt = table.piles

    page.evaluate("document.querySelector('[data-action=resign]').click()")
    table.wait_for("ended")
    page.goto(f"/replays/{table.game.id}")
    page.keyboard.press("End")
    expect(page.locator("#cards-up")).to_have_text(str(table.game.score))
    assert table.piles == dealt


def test_every_card_of_a_spider_pile_of_25_can_be_read_and_picked_on_a_small_phone(visit):
    cards = f"2C 7D JS 4C 9D KS 6C JD 2S 8C KD 4S TC {HEARTS}"
    table = sit(visit, partway("spider-4", "KC", cards), phone=True, viewport=SMALL_PHONE)

    def is_readable():
        ranks = table.readable_ranks("t2")
        return [card for card, height in ranks if height >= 13] == cards.split()

    assert is_readable()
    table.tap("t2", 11)
    assert table.piles["t1"] == ["KC", *cards.split()[-11:]]
    table.play("undo")
    # On its side the pile is too tight to read, and a tap opens it out.
    table.resize(667, 375)
    table.tap("t2", 20)
    assert is_readable()
    table.tap("t2", 11)
    assert table.piles["t1"] == ["KC", *cards.split()[-11:]]


def test_freecell_is_raced_to_a_result(visit):
    # Each suit lies upside down, so nothing goes up until its king is in a cell.
    position = ending("freecell", "QC KC", "QD KD", "QH KH")
    solution = ["t1>c", "t2>c", "t3>c", "t1>f", "c1>f", "t2>f", "c2>f", "t3>f", "c3>f"]
    racing.stock(1, position, solution)
    seat = rooms.open_room(make.player("Ann"), position.rules, timezone.now(), 2)
    host = visit(seat.game.get_absolute_url(), seat.player, phone=True)
    friend = visit(host.input_value("#link"), phone=True)
    friend.get_by_role("button", name="Join the race").click()
    first, second = Table(host), Table(friend)
    second.play("t1>c", "t1>f", "c1>f", by="touch")
    expect(host.locator('#lanes .lane[data-seat="2"] .score')).to_have_text("48")
    first.win(solution, by="touch")
    expect(host.locator("#outcome h2")).to_have_text("You won the race!")
    expect(friend.locator("#outcome h2")).to_contain_text("Ann")

"""Races in real browsers."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.table import Table
from tests.positions import ending
from tests.races import racing

# A face-down card under each move keeps the page from finishing the game by itself.
DEAL = ending("stewart", "-KC -QC -JC TC", "KD")
SOLUTION = ["t1>f"] * 4 + ["t2>f"]


def stock(deals=1):
    racing.stock(deals, DEAL, SOLUTION)


def lane(page, seat):
    return page.locator(f'.lane[data-seat="{seat}"]')


def standings(page):
    expect(page.locator(".standings")).to_be_visible()
    return [" ".join(row.split()) for row in page.locator(".standings tbody tr").all_inner_texts()]


def test_two_friends_race_through_a_link_and_then_have_a_rematch(visit):
    stock(2)
    host = visit("/", phone=True)
    host.click('[data-start="race:stewart"]')
    expect(host.locator("#awaited")).to_have_text("Waiting for a friend to open the link.")
    audit(host)
    friend = visit(host.input_value("#link"))
    audit(friend)
    friend.get_by_role("button", name="Join the race").click()
    expect(host.locator("#countdown")).to_be_visible()
    first, second = Table(host), Table(friend)
    assert first.piles == second.piles

    second.play(SOLUTION[0])
    expect(lane(host, 2).locator(".score")).to_have_text("48")
    expect(lane(host, 2)).to_contain_class("leading")
    first.play(*SOLUTION[:2])
    expect(lane(friend, 1).locator(".score")).to_have_text("49")
    expect(lane(friend, 1)).to_contain_class("leading")
    expect(lane(friend, 2)).not_to_contain_class("leading")
    expect(host.locator("#time-left")).to_be_visible()
    audit(host)
    first.win(SOLUTION[2:])
    expect(host.locator("#outcome h2")).to_have_text("You won the race")
    assert standings(host) == standings(friend)

    friend.get_by_role("button", name="Rematch").click()
    expect(friend.locator("#awaited")).to_have_text("Rematch offered. Waiting for an answer.")
    expect(host.locator("#outcome")).to_contain_text("wants a rematch")
    audit(host)
    host.get_by_role("button", name="Accept the rematch").click()
    Table(friend).win(SOLUTION)
    expect(host.locator(".series b")).to_have_text(["1", "1"])

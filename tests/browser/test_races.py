"""Races in real browsers."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.cards.engine.moves import parse_move
from games.play.models import Game
from games.races.models import Race, Seat, Ticket
from tests import make
from tests.browser.audit import audit
from tests.browser.table import Table
from tests.browser.wire import Wire
from tests.deals.runs import rival_deal
from tests.positions import ending
from tests.races import racing
from tests.servers import eventually

# A face-down card under each move keeps the page from finishing the game by itself.
DEAL = ending("stewart", "-KC -QC -JC TC", "KD")
SOLUTION = ["t1>f"] * 4 + ["t2>f"]


def stock(deals=1):
    racing.stock(deals, DEAL, SOLUTION)


def lane(page, seat):
    return page.locator(f'#lanes .lane[data-seat="{seat}"]')


def standings(page):
    expect(page.locator(".standings")).to_be_visible()
    return [" ".join(row.split()) for row in page.locator(".standings tbody tr").all_inner_texts()]


def test_a_quick_race_is_rated_and_a_racer_who_drops_comes_back(visit):
    stock()
    ann, bob = visit("/races", make.player("Ann"), phone=True), visit("/races", make.player("Bob"))
    audit(ann)
    ann.click('[data-start="quick:stewart"]')
    ann.click("#skip-lesson")
    expect(ann.locator("#queue-length")).to_have_text("You are the only one waiting.")
    ann.get_by_role("link", name="Stop looking").click()
    eventually(lambda: not Ticket.objects.exists())
    for page in ann, bob:
        page.click('[data-start="quick:stewart"]')
    bob.click("#skip-lesson")
    first, second = Table(ann), Table(bob)
    first.play(SOLUTION[0])
    second.play(*SOLUTION[:2])

    seat, table = Seat.objects.get(player__name="Bob"), bob.url
    bob.goto("about:blank")

    def is_shown_offline():
        Seat.objects.filter(id=seat.id).update(heard_at=timezone.now() - timedelta(seconds=9))
        return "offline" in lane(ann, seat.number).inner_text()

    eventually(is_shown_offline)
    bob.goto(table)
    expect(lane(ann, seat.number)).not_to_contain_text("offline")
    expect(bob.locator("#moves")).to_have_text("2")
    Table(bob).win(SOLUTION[2:])
    for page, rating in (ann, "1405 -95"), (bob, "1595 +95"):
        expect(page.locator(".stakes .rating")).to_have_text(rating)

    ann.get_by_role("link", name="Full result").click()
    bob.get_by_role("button", name="Rematch").click()
    expect(ann.locator("#result")).to_contain_text("Bob wants a rematch")


def switch(page, away):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        away,
    )


def test_a_room_of_three_waits_for_its_host_and_is_watched(visit):
    stock()
    host = visit("/races", make.player("Ann"))
    host.select_option("#variant", "stewart")
    host.get_by_text("More seats, and other terms").click()
    host.select_option("#size", "4")
    host.get_by_role("button", name="Get the link").click()
    code, link = host.inner_text("#room-code"), host.input_value("#link")
    bob = visit("/races", make.player("Bob"), phone=True)
    bob.fill("#code", code.lower())
    bob.press("#code", "Enter")
    bob.get_by_role("button", name="Join the race").click()
    expect(host.locator("#seats .ready")).to_have_count(2)

    cy = visit(link, make.player("Cy"))
    cy.get_by_role("button", name="Join the race").click()
    expect(host.locator("#seats .ready")).to_have_count(3)
    switch(cy, away=True)
    expect(host.locator("#seats .ready")).to_have_count(2)
    host.get_by_role("button", name="Start with these players").click()
    expect(host.locator("#awaited")).to_have_text("Waiting for Cy to come to the table.")
    switch(host, away=True)
    expect(cy.locator("#awaited")).to_have_text("Waiting for Ann to come to the table.")
    switch(cy, away=False)
    expect(host.locator("#awaited")).not_to_contain_text("Cy")
    expect(host).to_have_title("● Bob is waiting for you")
    assert Race.objects.get().is_waiting
    switch(host, away=False)

    spectator = visit(link, phone=True)
    tables = [Table(page) for page in (host, bob, cy)]
    tables[2].play(SOLUTION[0])
    expect(spectator.locator("#commentary")).to_have_text("Cy takes the lead.")
    expect(spectator.locator("#big-clock")).to_contain_text("left")
    assert spectator.locator("[data-card]").count() == 0
    audit(spectator)
    tables[1].win(SOLUTION)
    expect(bob.locator("#outcome")).to_contain_text("The race goes on")
    tables[2].win(SOLUTION[1:])
    spectator.get_by_role("link", name="Full result").click()
    assert standings(spectator) == standings(host) == standings(bob)
    assert [row.split()[1] for row in standings(spectator)] == ["Bob", "Cy", "Ann"]
    expect(spectator.locator("line-plot").last.locator("path")).to_have_count(3)
    audit(spectator)

    spectator.get_by_role("link", name="side by side").click()
    expect(spectator.locator(".cards-up")).to_have_text(["47", "47"])
    spectator.select_option('[name="right"]', label="Ann")
    expect(spectator.locator(".side").last).to_have_accessible_name("Ann")
    expect(spectator.locator(".cards-up")).to_have_text(["47", "47"])
    audit(spectator)
    spectator.select_option("#speed", "16")
    spectator.click("#play")
    expect(spectator.locator(".cards-up")).to_have_text(["52", "47"])


def test_a_guest_host_takes_a_name_seats_the_computer_and_is_led_to_the_review(visit):
    racing.stock()  # The room opens on these other cards, which the computer has no run for.
    rival_deal(make.deal_of(DEAL, " ".join(SOLUTION)), gap_ms=50_000)
    page = visit("/", phone=True)
    page.click('[data-start="race:stewart"]')
    page.get_by_label("Your name").fill("Grandma")
    page.keyboard.press("Enter")
    expect(page.locator("#seats")).to_contain_text("Grandma")
    audit(page)
    page.select_option("#add-computer select", "5")
    page.get_by_role("button", name="Seat the computer").click()
    Table(page).play(SOLUTION[0])
    expect(lane(page, 2)).to_contain_text("Computer (level 5)")
    eventually(lambda: Game.objects.filter(seq=1).exists())
    racing.resign(Seat.objects.get(level=None))
    expect(page.locator("#outcome h2")).to_have_text("Computer (level 5) won")
    page.get_by_role("link", name="See why you lost").click()
    expect(page.locator("#review")).to_be_visible()


def test_a_practice_game_becomes_a_challenge_that_a_friend_races(visit):
    game = make.moves(make.game(DEAL, make.player("Ann")), map(parse_move, SOLUTION), gap_ms=100)
    own = visit(game.get_absolute_url(), game.player)
    own.get_by_role("button", name="Challenge a friend").click()
    friend = visit(own.input_value("#link"), make.player("Bob"), phone=True)
    friend.get_by_role("button", name="Race this recording").click()
    expect(friend.locator("#outcome h2")).to_have_text("Ann (recording) won")
    own.reload()
    assert standings(own) == ["Bob 47 0:00.0 Lost"]
    audit(own)

    friend.goto("/races/unknown")
    assert len(friend.errors) == 1
    friend.errors.clear()  # The 404 itself.
    audit(friend)


def test_a_hidden_page_leaves_the_queue_and_comes_back_to_it(visit):
    page = visit("/races")
    page.click('[data-start="quick:stewart"]')
    page.click("#skip-lesson")
    eventually(Ticket.objects.exists)
    switch(page, away=True)
    eventually(lambda: not Ticket.objects.exists())
    switch(page, away=False)
    expect(page.locator("#queue-length")).to_have_text("You are the only one waiting.")


def table_of(visit, seat, **options):
    return Table(visit(seat.game.get_absolute_url(), seat.player, **options))


def test_a_quick_race_counts_down_to_the_first_move_and_a_deal_cut_short_can_be_finished(visit):
    stock()
    ann, bob = racing.paired(make.player("Ann"), make.player("Bob"))
    racing.start(ann, bob)
    table = table_of(visit, ann, phone=True)
    note = table.page.locator("#deadline")
    expect(note).to_contain_text("Make a move within 0:")
    table.play(SOLUTION[0])
    expect(note).to_contain_text("Bob has 0:")
    racing.play(bob, 1, gap_ms=30_000)
    expect(note).to_be_hidden()
    racing.resign(bob)
    expect(table.page.locator("#outcome")).to_contain_text("Bob had stopped at 48 cards")
    audit(table.page)
    table.page.get_by_role("button", name="Finish as practice").click()
    expect(table.page.locator(".table-mode")).to_contain_text("Practice")
    Table(table.page).win(SOLUTION[1:])


def test_a_racer_who_is_cut_off_sees_the_time_left_to_get_back_and_then_the_cause(visit):
    stock()
    ann, _ = racing.start(*racing.room(make.player(), make.player()))
    page = visit(None, ann.player, phone=True)
    wire = Wire(page)
    page.goto(ann.game.get_absolute_url())
    table = Table(page)
    wire.loses_up = wire.loses_down = True
    wire.cut()
    table.start(SOLUTION[0])
    expect(page.locator("#deadline")).to_contain_text("Get back within 0:")

    def is_gone():
        Seat.objects.filter(id=ann.id).update(heard_at=timezone.now() - timedelta(seconds=70))
        return Seat.objects.get(id=ann.id).done

    eventually(is_gone)
    wire.mend()
    wire.cut()
    expect(page.locator("#outcome")).to_contain_text("You were offline for 60 seconds")


def test_a_racer_whose_scripts_have_stopped_is_still_heard(visit):
    stock()
    ann, _ = racing.start(*racing.room(make.player(), make.player()))
    page = visit(None, ann.player)
    page.clock.install()
    page.goto(ann.game.get_absolute_url())
    Table(page)
    page.clock.pause_at(timezone.now() + timedelta(seconds=1))  # No timer fires from here on.
    later = timezone.now() + timedelta(seconds=6)
    eventually(Seat.objects.filter(id=ann.id, heard_at__gt=later).exists)


def test_a_phone_shows_who_leads_eight_racers_and_the_last_seconds_and_no_card_moves(visit):
    stock()
    names = ["Ann", "Maximiliana Papadimitriou", *(f"Keen Otter {n}" for n in range(6))]
    ann, leader, *_ = racing.start(*racing.room(*map(make.player, names)))
    Seat.objects.update(heard_at=timezone.now() + timedelta(hours=1))  # Nobody goes offline.
    page = table_of(visit, ann, phone=True).page
    board = page.locator("#board").bounding_box()
    racing.play(leader, 2)
    expect(page.locator("#announcer")).to_contain_text(f"{names[1]} takes the lead.")
    expect(page.locator("#lanes .gap:visible")).to_have_text(["−2"])
    name = lane(page, leader.number).locator(".name")
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")

    page.get_by_role("button", name="All racers").click()
    expect(page.locator("#racers .name")).to_have_text(["You", *names[1:]])
    expect(page.locator("#racers .leading .piles i:not(.empty)")).to_have_count(2)
    audit(page)
    page.keyboard.press("Escape")

    left = Game.objects.get(id=ann.game_id).closes_at - timezone.now()
    racing.backdate(ann, left.total_seconds() - 13)
    page.reload()
    expect(page.locator("#announcer")).to_contain_text(f"left. {names[1]} leads you by 2 cards.")
    expect(page.locator("#last-seconds")).to_be_visible()
    assert page.locator("#board").bounding_box() == board


def test_a_live_update_does_not_cancel_rematch_on_a_slow_line(visit):
    ann, _ = racing.started()
    racing.play(ann, 4)
    stock()
    page = visit(None, ann.player, phone=True)
    with page.expect_websocket(lambda line: "/races/" in line.url) as opened:
        page.goto(f"/races/{ann.race_id}")
    expect(page.locator("line-plot > svg").first).to_be_visible()
    assert not opened.value.is_closed()
    line = page.context.new_cdp_session(page)
    line.send("Network.enable")
    slow = {"offline": False, "latency": 150, "downloadThroughput": -1, "uploadThroughput": -1}
    line.send("Network.emulateNetworkConditions", slow)
    page.get_by_role("button", name="Rematch").click()
    expect(page.locator("#awaited")).to_have_text("Rematch offered. Waiting for an answer.")


def test_a_page_that_goes_stale_keeps_its_message_and_lets_a_form_finish(visit):
    page = visit("/friends", make.player())
    # The update comes in the same instant as the form is sent.
    page.evaluate(
        "addEventListener('submit', () => setTimeout(dispatchEvent, 0, new Event('stale')))"
    )
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".messages")).to_have_text("Saved.")
    with page.expect_navigation():
        page.evaluate("dispatchEvent(new Event('stale'))")
    expect(page.locator(".messages")).to_have_text("Saved.")
    page.reload()
    expect(page.locator(".messages")).to_have_count(0)


# As a browser's translator does it: every text that is not exempt, digits too, as it appears.
TRANSLATE = """() => {
  const rewrite = () => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode, digits = text.data.replace(/[0-9]/g, (n) => "٠١٢٣٤٥٦٧٨٩"[n]);
      const { parentElement: parent } = text;
      if (parent.translate && !parent.closest("script") && digits !== text.data) text.data = digits;
    }
  };
  new MutationObserver(rewrite).observe(document.body, { childList: true, subtree: true });
  rewrite();
}"""


def test_a_translated_page_keeps_its_code_its_names_and_its_lanes(visit):
    stock()
    ann, bob = racing.room(make.player("Ann"), make.player("Bob 2"))
    Race.objects.update(code="B3C4D6")
    page = visit(ann.game.get_absolute_url(), ann.player)
    page.evaluate(TRANSLATE)
    expect(page.locator("#room-code")).to_have_text("B3C4D6")
    visit(bob.game.get_absolute_url(), bob.player)
    Table(page).play(SOLUTION[0])
    expect(lane(page, 1).locator(".score")).to_have_text("٤٨")
    expect(lane(page, 2).locator(".name")).to_have_text("Bob 2")

"""Each moment of a race, on phones with 150 ms between them and the server."""

import json
import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.cards.clearing.rules import PYRAMID, TRIPEAKS
from games.cards.engine.rules import STEVE
from games.play.models import Game
from games.races.models import Excused, Race, Ticket
from games.races.services.rooms import open_room
from tests import make
from tests.browser.audit import audit
from tests.browser.slow_line import slow_line
from tests.browser.table import Table
from tests.browser.television import SMALL, overflow
from tests.browser.test_races import DEAL, SOLUTION, lane, stock
from tests.deals.runs import rival_deal
from tests.positions import ending
from tests.races import racing
from tests.servers import eventually

CARD = re.compile(r'"[A2-9TJQK][CDHS]"')
PHONE = {"width": 390, "height": 844}


@pytest.fixture
def phone(visit, site):
    """As `visit`. Each page keeps what its sockets were sent in `heard`."""
    with slow_line(site.url) as url:
        pages = []

        def phone(path, player=None, **options):
            page = visit(None, player, phone=True, **{"viewport": PHONE} | options)
            pages.append(page)
            page.heard = heard = []
            page.on("websocket", lambda line: line.on("framereceived", lambda f: heard.append(f)))
            page.goto(path if "://" in path else url + path)
            return page

        yield phone
        for page in pages:
            page.goto("about:blank")


def fits(page):
    return page.locator("#outcome").evaluate("(it) => it.scrollHeight <= it.clientHeight")


def test_a_newcomer_is_invited_learns_races_and_loses_while_a_third_watches(phone):
    stock(2)
    host = phone("/races")
    host.select_option("#variant", "stewart")
    host.get_by_role("button", name="Get the link").click()
    host.get_by_label("Your name, for the invitation").fill("Ada")
    host.get_by_role("button", name="Send the link").click()
    expect(host.locator("#seats")).to_contain_text("Ada")
    link = host.input_value("#link")

    friend = phone(link, viewport={"width": 360, "height": 640})
    expect(friend.locator("h1")).to_have_text("Ada (guest) wants to race")
    expect(friend.locator("[data-rules]")).to_be_visible()
    expect(friend.get_by_role("img", name="A fresh deal of Stewart")).to_be_visible()
    audit(friend)
    friend.get_by_label("Your name").fill("Bob")
    friend.get_by_role("button", name="Try the lesson first").click()
    expect(host.locator("#awaited")).to_contain_text("Bob is taking the lesson")
    watcher = phone(link)
    expect(watcher.locator("#arrivals")).to_have_text("2 of 2 seats taken")
    host.locator("#room").get_by_role("button", name="Good luck").click()
    expect(watcher.locator(".heard")).to_have_text("AdaGood luck")
    assert Race.objects.get().is_waiting
    friend.click("#skip-lesson")

    ada, bob = Table(host), Table(friend)
    board = host.locator("#board").bounding_box()
    bob.play(SOLUTION[0], "undo")
    expect(lane(host, 2).locator(".state")).to_have_text("backing out")
    expect(watcher.locator("#chart circle.mark")).to_have_count(1)
    friend.click("#react")
    friend.locator("#tray").get_by_role("button", name="Oops").click()
    said = host.locator("#race-strip .heard")
    expect(said).to_have_text("BobOops")
    box = said.bounding_box()
    assert box["y"] + box["height"] <= board["y"]
    assert host.locator("#board").bounding_box() == board
    ada.play(*SOLUTION[:2])
    expect(watcher.locator("#track .score")).to_have_text(["49", "48"])
    expect(watcher.locator("#chart path")).to_have_count(2)
    audit(watcher)

    of_others = [f for f in host.heard if json.loads(f)["type"] not in ("state", "ack")]
    assert any(CARD.search(frame) for frame in host.heard)  # Her own.
    assert not CARD.search("".join([*of_others, *watcher.heard, watcher.content()]))
    assert watcher.locator("[data-card]").count() == 0

    ada.win(SOLUTION[2:])
    expect(host.locator("#outcome h2")).to_have_text("You won the race!")
    expect(friend.locator(".scoreline b")).to_have_text(["48", "52"])
    expect(friend.locator(".story")).to_contain_text("You were ahead until 0:")
    expect(friend.locator(".lead-chart path.lead")).to_be_attached()
    expect(friend.get_by_role("link", name="See why you lost")).to_be_visible()
    assert fits(host)
    assert fits(friend)
    expect(watcher.locator(".winner bdi")).to_have_text(["Ada (guest)", "Bob (guest)"])
    expect(watcher.locator(".winner").first.locator('[data-pile^="f"] [data-card]')).to_have_count(
        52
    )

    friend.locator("#outcome").get_by_role("button", name="Good game").click()
    expect(host.locator("#outcome .heard")).to_have_text("BobGood game")
    audit(friend)
    friend.locator("#outcome").get_by_role("button", name="Turn reactions off").click()
    host.locator("#outcome").get_by_role("button", name="Nice!").click()
    host.get_by_role("button", name="Rematch").click()
    expect(friend.locator("#outcome")).to_contain_text("wants a rematch")
    assert any('"nice"' in frame for frame in friend.heard)
    expect(friend.locator("#outcome .heard")).to_be_empty()
    friend.get_by_role("button", name="Accept the rematch").click()
    Table(friend).win(SOLUTION)
    expect(host.locator(".series b")).to_have_text(["1", "1"])
    assert fits(host)


def test_two_who_arrive_apart_meet_while_the_first_plays_on(phone):
    rival_deal(make.deal_of(DEAL, " ".join(SOLUTION)), gap_ms=50_000)
    stock(3)
    ann = phone("/races", make.player("Ann"), viewport={"width": 360, "height": 640})
    assert ann.get_by_role("button", name="Play the computer").count() == 0
    expect(ann.locator("#tournaments")).to_be_visible()
    ann.click('[data-start="quick:stewart"]')
    ann.click("#skip-lesson")
    ann.get_by_role("button", name="Play the computer").click()
    expect(lane(ann, 2)).to_contain_text("Computer (level 1)")
    expect(ann.locator("#search")).to_contain_text("Looking for a rival at Stewart")
    ann.go_back()
    ann.get_by_role("button", name="Practise").click()
    Table(ann).play(SOLUTION[0])
    eventually(Ticket.objects.filter(asks=True).exists)
    practice = Game.objects.get(kind="practice")

    bob = phone("/", make.player("Bob"), viewport={"width": 360, "height": 640})
    bob.get_by_role("button", name="1 waiting").click()
    bob.click("#skip-lesson")
    expect(bob.locator("#queue-length")).to_have_text("Found a rival. Waiting for them to accept.")
    expect(ann.locator("#match")).to_be_visible()
    assert "Bob" not in "".join([*ann.heard, ann.content()])
    assert "Ann" not in "".join([*bob.heard, bob.content()])
    assert not Race.objects.filter(kind="quick").exists()
    ann.get_by_role("button", name="Race now").click()
    expect(ann.locator("#lanes")).to_contain_text("Bob")
    assert Excused.objects.get().game == practice
    assert ann.locator("#search").count() == 0

    Table(ann).play(SOLUTION[0])
    eventually(Game.objects.filter(seat__race__kind="quick", seq=1).exists)
    third = phone("/races")
    expect(third.locator("#on-show")).to_contain_text("Live now")
    Table(bob).win(SOLUTION)
    expect(ann.locator(".stakes .rating")).to_have_text("1405 -95")
    assert fits(ann)
    assert fits(bob)
    third.reload()
    expect(third.locator("#on-show")).to_contain_text("The last good finish")
    audit(third)


def test_a_dead_end_shows_in_the_rivals_lane_and_on_the_watchers_chart(phone):
    racing.stock(1, ending("stewart", "QC KC", "KD"), ["t2>f"])
    seats = racing.start(*racing.room(make.player("Ann"), make.player("Bob")))
    ann, bob = (phone(seat.game.get_absolute_url(), seat.player) for seat in seats)
    watcher = phone(f"/races/{seats[0].race_id}/watch")
    expect(watcher.locator("#chart path")).to_have_count(2)
    Table(ann).play("t2>f")
    expect(lane(bob, 1).locator(".state")).to_have_text("stuck")
    expect(watcher.locator("#chart polygon.mark")).to_have_count(1)


def test_a_loser_who_is_reviewing_hears_of_the_rematch_and_says_good_game(phone):
    seats = racing.started()
    for seat, moves in zip(seats, (4, 1), strict=True):
        racing.play(seat, moves)
    ann, bob = (phone(seat.game.get_absolute_url(), seat.player) for seat in seats)
    bob.get_by_role("link", name="See why you lost").click()
    expect(bob.get_by_role("link", name="Back to the result")).to_be_visible()
    expect(bob.locator("#rematch")).to_be_hidden()
    ann.get_by_role("button", name="Rematch").click()
    bob.get_by_role("link", name="A rematch is on offer").click()
    expect(bob.get_by_role("button", name="Accept the rematch")).to_be_visible()
    expect(ann.locator("#awaited")).to_contain_text("Rematch offered")
    bob.locator("#outcome").get_by_role("button", name="Good game").click()
    expect(ann.locator("#room .heard")).to_have_text(f"{seats[1].name}Good game")


@pytest.mark.parametrize("rules", [STEVE, PYRAMID, TRIPEAKS], ids=lambda rules: rules.id)
def test_a_table_of_any_family_waits_for_its_cards_without_an_error(visit, rules):
    seat = open_room(make.player(), rules, timezone.now(), 2)
    page = visit(seat.game.get_absolute_url(), seat.player)
    expect(page.locator("#seats")).to_contain_text("Ready")


def test_a_room_that_shows_its_cards_has_its_tables_watched_live(phone):
    # The stock's row buries the only cards that could go up.
    racing.stock(1, ending("steve", "QC", "QD", "JH", stock="KC KD KH QH"), ["t1>f"])
    host = phone("/races", make.player("Ann"))
    host.select_option("#variant", "steve")
    host.get_by_text("More seats, and other terms").click()
    host.get_by_label("Show the cards to spectators").check()
    host.get_by_role("button", name="Get the link").click()
    link = host.input_value("#link")
    screen = phone(f"{link}/screen", viewport=SMALL)
    friend = phone(link, make.player("Bob"))
    expect(friend.locator(".notice")).to_contain_text("can watch your table")
    friend.get_by_role("button", name="Join the race").click()

    Table(host).play("deal")
    expect(lane(friend, 1).locator(".dealt")).to_have_text("1 row dealt")
    expect(lane(host, 1).locator(".dealt")).to_have_text("1 row dealt")
    first = screen.locator("#tables figure", has_text="Ann").locator('[data-pile="t1"] [data-card]')
    expect(first).to_have_count(2)
    expect(screen.locator("#tables figure")).to_have_count(2)
    assert not overflow(screen)
    assert not any('"table"' in frame for frame in friend.heard)

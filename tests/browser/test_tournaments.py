"""A club's night, in real browsers."""

import csv
import re
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from games.cards.engine.rules import STEWART
from games.leaderboards.leagues import services as leagues
from games.races.models import Seat
from games.tournaments.models import Tournament
from tests.bots import Bot
from tests.browser.audit import audit
from tests.browser.table import Table
from tests.browser.television import SMALL, overflow
from tests.browser.test_races import SOLUTION, stock
from tests.tournaments import playing

# Worked out beforehand: a point for each racer below, and one more; nothing without a move.
#          round 1       round 2    round 3
# Ann      1st of 4: 4   5th: 1     2nd: 4
# Bob      3rd: 2        1st: 5     4th: 2
# Pia      2nd: 3        2nd: 4     5th: 1
# Cy       late          4th: 2     1st: 5
# Quin     no move: 0    3rd: 3     3rd: 3
AFTER_ONE = ["1 Ann +4 4", "2 Pia +3 3", "3 Bob +2 2", "4 Quin +0 0", "4 Cy 0"]
AFTER_TWO = ["1 Bob +5 7", "2 Pia +4 7", "3 Ann +1 5", "4 Quin +3 3", "5 Cy +2 2"]
SHEET = [
    ["Rank", "Name", "Kind", "Points", "Rounds won", "Trophy", "Round 1", "Round 2", "Round 3"],
    ["1", "Ann", "guest", "9", "1", "1", "4", "1", "4"],
    ["1", "Bob", "guest", "9", "1", "1", "2", "5", "2"],
    ["3", "Pia", "guest", "8", "0", "3", "3", "4", "1"],
    ["4", "Cy", "guest", "7", "1", "", "", "2", "5"],
    ["5", "Quin", "guest", "6", "0", "", "0", "3", "3"],
]
# What a browser logs while the server is away.
OUTAGE = re.compile("net::ERR_|WebSocket connection|status of 503")
ROWS = """(rows) => rows.map((row) => [...row.querySelectorAll(".place, .name, .gained, .points")]
    .map((each) => each.textContent).filter(Boolean).join(" "))"""


class Program:
    def __init__(self, site, id, name, sockets):
        self.bot, self.id, self.sockets = Bot(site.url), id, sockets
        self.bot.request("PATCH", "/me", json={"name": name}).raise_for_status()
        self.bot.post(f"/tournaments/{id}/join").raise_for_status()
        self.connect()

    def connect(self):
        self.lobby = self.sockets.enter_context(self.bot.socket(f"/ws/v1/tournaments/{self.id}"))

    def race(self, round, moves):
        """Plays so many moves, and then resigns unless it has won."""
        with self.bot.join(self.lobby.next("round", round=round)["game"]) as line:
            if line.state["status"] == "waiting":
                line.next("state", status="playing")
            line.play(SOLUTION[:moves])
            if moves < len(SOLUTION):
                line.send("resign")
                line.next("state", status="ended")


def join(phone, name):
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name="Join").click()
    return phone


def table_in(round, phone):
    """Which it reaches by itself."""
    expect(phone.locator(".table-mode")).to_contain_text(f"Round {round} of", timeout=40_000)
    # However slow the machine, a program that has yet to open its game is not taken for gone.
    Seat.objects.update(heard_at=timezone.now() + timedelta(hours=1))
    return Table(phone)


def win(table):
    """The page finishes the game itself, and then leaves the table."""
    table.play(*SOLUTION[int(table.page.inner_text("#moves")) : 2])
    table.start(SOLUTION[2])
    expect(table.page.locator("#headline")).to_be_visible()


def resign(phone):
    phone.get_by_role("button", name="Menu").click()
    for dialog in "#menu", "#end":
        phone.locator(dialog).get_by_role("button", name="End game").click()


def expect_standings(page, rows):
    expect(page.locator("#standings .gained").first).to_have_text(rows[0].split()[2])
    expect(page.locator("#standings .points")).to_have_text([row.split()[-1] for row in rows])
    assert page.locator("#standings > li").evaluate_all(ROWS) == rows


@pytest.mark.timeout(400)
def test_a_night_of_three_rounds_with_phones_programs_a_latecomer_and_a_restart(site, visit):
    stock(3)
    screen = visit("/tournaments", viewport=SMALL)
    screen.get_by_label("Game").select_option("stewart")
    screen.get_by_text("A name, a time and more").click()
    screen.get_by_label("Name").fill("Friday night")
    screen.get_by_label("Between rounds").select_option("300")
    screen.get_by_role("button", name="Open the tournament").click()
    link = screen.input_value("#link")
    screen.get_by_role("link", name="Big screen").click()
    code, id = screen.inner_text("#join-code"), Tournament.objects.get().id

    ann = join(visit(link, phone=True), " Ann ")
    expect(ann.locator("#headline")).to_have_text("You’re in, Ann")
    audit(ann)
    bob = visit("/races", phone=True)
    bob.fill("#code", code.lower())
    bob.press("#code", "Enter")
    expect(join(bob, "Bob").locator("#headline")).to_have_text("You’re in, Bob")

    with ExitStack() as sockets:
        pia, quin = (Program(site, id, name, sockets) for name in ("Pia", "Quin"))
        expect(screen.locator("#crowd .name")).to_have_text(["Quin", "Pia", "Bob", "Ann"])
        screen.get_by_role("button", name="Start").click()

        # Round 1. Cy comes late, and whoever has won watches.
        first, second = table_in(1, ann), table_in(1, bob)
        second.play(SOLUTION[0], by="touch")
        expect(bob.locator("#lanes .own .place")).to_have_text("1")
        expect(screen.locator("#track .name").first).to_have_text("Bob")
        win(first)
        expect(ann.locator("#track .own .score")).to_have_text("52")
        expect(bob.locator("#lanes .own .place")).to_have_text("2")
        expect(bob.locator("#round")).to_have_text("Round 1 of 3")
        cy = join(visit(link, phone=True), "Cy")
        expect(cy.locator("#detail")).to_contain_text("You play from round 2.")
        screen.get_by_role("button", name="Pause").click()
        expect(screen.locator("#awaited")).to_have_text("There is a pause after this round.")
        pia.race(1, 5)
        expect(bob.locator("#announcer")).to_contain_text("This is the last minute.")
        expect(bob.locator("#last-seconds")).to_be_visible()
        expect(bob.locator("#lanes .name")).to_have_count(4)
        expect(screen.locator("#clock-words")).to_have_text("Half have won. Last minute")
        for watcher in screen, cy:
            expect(watcher.locator("#track .name")).to_have_text(["Ann", "Pia", "Bob", "Quin"])
            assert watcher.locator("[data-card]").count() == 0
        quin.race(1, 0)

        for page in screen, bob:
            expect_standings(page, AFTER_ONE)
        expect(bob.locator("#headline")).to_have_text("You’re 3rd of 5")
        expect(bob.locator("#detail")).to_contain_text("Paused by the host.")
        expect(screen.locator(".winner bdi")).to_have_text("Ann (guest)")
        expect(screen.locator('.winner [data-pile^="f"] [data-card]')).to_have_count(52)
        assert not overflow(screen)
        audit(screen)
        screen.get_by_role("button", name="Resume").click()

        # Round 2. The server is killed, and Ann moves while it is away.
        first, second, third = (table_in(2, phone) for phone in (ann, bob, cy))
        expect(screen.locator("#track > li")).to_have_count(5)
        assert screen.locator("[data-card]").count() == 0
        second.play(SOLUTION[0])
        site.kill()
        expect(screen.locator("#reconnecting")).to_contain_text("Offline")
        first.start(SOLUTION[0])
        site.start()
        first.settle()
        third.reload()
        third.play(*SOLUTION[:2])
        for program, moves in (pia, 4), (quin, 3):
            program.connect()
            program.race(2, moves)
        resign(ann)
        resign(cy)
        expect(screen.locator('#track [data-status="ended"]')).to_have_count(4)
        win(second)
        for page in screen, ann, bob, cy:
            expect_standings(page, AFTER_TWO)

        # Round 3, without sitting out the break's five minutes.
        now = timezone.now()
        Tournament.objects.update(next_round_at=now, due_at=now, version=F("version") + 1)
        first, second, third = (table_in(3, phone) for phone in (ann, bob, cy))
        second.play(*SOLUTION[:2])
        win(third)
        win(first)
        quin.race(3, 5)
        pia.race(3, 1)

    expect(screen.locator(".podium bdi")).to_have_text(["Ann", "Bob", "Pia"])
    expect(screen.locator(".podium .step")).to_have_text(["1 9 points", "3 8 points"])
    expect(cy.locator("#own-result")).to_have_text("You came 4th of 5, with 7 points.")
    audit(cy)
    with cy.expect_download() as download:
        cy.get_by_role("link", name="Download CSV").click()
    assert list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines())) == SHEET
    for page in screen, ann, bob, cy:
        page.errors[:] = [error for error in page.errors if not OUTAGE.search(error)]


def test_a_leagues_tournament_asks_a_visitor_to_sign_in_and_its_host_sees_who_is_away(visit):
    ann, bob = playing.people("Ann Bob")
    leagues.join(bob, league := leagues.found(ann, "Club", STEWART))
    path = playing.opened(bob, host=ann, league=league, format="knockout").get_absolute_url()
    visitor, host = visit(path, phone=True), visit(path, ann)
    expect(visitor.locator("#headline")).to_have_text("You can watch")
    expect(visitor.locator("#now").get_by_role("link", name="Sign in")).to_be_visible()
    expect(host.locator("#detail")).to_contain_text("1 player is away")
    expect(host.locator("#standings .gained")).to_have_text("away")
    visit(path, bob)
    expect(host.locator("#detail")).to_have_text("Start when everybody has come.")

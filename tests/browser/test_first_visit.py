"""A whole first visit to an empty site. Only its own worker stocks it; the test reads the cards."""

import re
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.cards.engine.legality import legal_moves
from games.cards.engine.steps import play
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Outcome
from games.daily.models import Daily
from games.deals.models import RivalDeal
from games.play.models import Game
from games.players.models import Player
from games.puzzles.book import solution
from games.puzzles.models import Puzzle
from tests.browser.puzzle import PuzzleTable
from tests.browser.table import Table
from tests.servers import ROOT, Process, eventually

pytestmark = pytest.mark.sqlite

MONDAY = datetime(2027, 3, 8, 12, tzinfo=UTC)
PATIENCE = 300  # Seconds. The worker may first have to compile its searches.


class Worker(Process):
    def __init__(self, server, now):
        super().__init__()
        self.options, self.now = server.options, now

    def command(self):
        return [sys.executable, Path(__file__).with_name("seeded_worker.py"), self.now.isoformat()]

    def answers(self):
        return True


@pytest.fixture
def server(serve, transactional_db):
    """On a Monday, whose daily is easy. Both processes stop before the database is emptied."""
    began = time.monotonic()
    on_monday = [sys.executable, ROOT / "tests/upgrades/solitaire_at.py", MONDAY.isoformat()]
    variables = {"SECRET_KEY": "the same dailies in every run", "PYTHONPATH": str(ROOT)}
    with (
        serve(solitaire=on_monday, **variables) as site,
        Worker(site, MONDAY + timedelta(seconds=time.monotonic() - began)) as worker,
    ):
        yield site
        assert "Traceback" not in worker.output


def stocked(rows):
    return eventually(rows.first, PATIENCE)


def way_to_lose(deal):
    """The first moves of the deal's solution, and then one that throws the win away."""
    position = deal.position
    for made, move in enumerate(deal.moves):
        for other in legal_moves(position):
            if solve(play(position, other)).result is Outcome.LOST:
                return [*deal.moves[:made], other]
        position = play(position, move)
    raise AssertionError("This deal cannot be lost. Give seeded_worker.py another seed.")


@pytest.mark.timeout(3 * PATIENCE)
def test_a_new_visitor_wins_an_easy_daily_races_the_computer_learns_why_and_solves_a_puzzle(visit):
    daily = stocked(Daily.objects.filter(variant="stewart", date=MONDAY.date()))
    page = visit("/daily/stewart", timezone_id="UTC")
    expect(page.locator(".hero .difficulty")).to_contain_text(re.compile(r"Easy\s+Par \d+:\d\d"))
    page.get_by_role("button", name="Start").click()
    Table(page).win(daily.deal.moves)
    assert Player.objects.get().attempts.get().game.won

    stocked(RivalDeal.objects.filter(variant="stewart"))
    page.goto("/races")
    page.click('[data-start="quick:stewart"]')
    page.get_by_label("The computer’s level").select_option("5")
    page.get_by_role("button", name="Play the computer").click()
    table = Table(page)
    losing = way_to_lose(Game.objects.get(seat__player__isnull=False).deal)
    table.play(*losing)
    page.get_by_role("button", name="Menu").click()
    page.locator("#menu").get_by_role("button", name="End game").click()
    page.locator("#end").get_by_role("button", name="End game").click()
    expect(page.locator("#outcome h2")).to_have_text("Computer (level 5) won", timeout=90_000)

    page.get_by_role("link", name="See why you lost").click()
    n = len(losing)
    verdict = re.compile(rf"Move {n} lost the game|Bad luck at move {n}$")
    expect(page.locator("#review-heading")).to_have_text(verdict, timeout=120_000)
    expect(page.locator("#review-point")).to_contain_text("The move was the", timeout=120_000)

    stocked(Puzzle.objects.filter(game=None))
    page.goto("/")
    page.get_by_role("link", name="All games").click()
    page.get_by_role("link", name="Puzzles").click()
    table = PuzzleTable(page)
    puzzle = Puzzle.objects.get(id=page.url.rpartition("/")[2])
    table.play(*(move for move, *_ in solution(puzzle.position, puzzle.book)[1]))
    expect(page.locator("#puzzle-title")).to_have_text("Solved!")
    assert Player.objects.get().puzzle_attempts.get().solved

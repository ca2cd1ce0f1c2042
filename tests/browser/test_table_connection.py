"""The table when the line is bad, or the game is open twice."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from games.cards.engine.moves import parse_move
from games.daily.days import day_of
from games.daily.models import Daily
from games.play.models import Game
from games.play.services import log_of
from tests import make
from tests.browser.table import Table
from tests.browser.wire import Wire
from tests.positions import ending, partway
from tests.servers import Process, program

SYNC = """import(document.querySelector("script[src$='play/table.js']").src)
    .then(({ table }) => table.send({ type: "sync" }))"""


@pytest.fixture
def game(site):
    return make.game(partway("klondike", "-4D 9H", "TS", "8C", "TC"))


@pytest.fixture
def wired(visit, game):
    page = visit(None, game.player)
    wire = Wire(page)
    page.clock.install()
    page.goto(game.get_absolute_url())
    return Table(page, game=game), wire


def played(game):
    game.refresh_from_db()
    return [str(move) for move, _ in log_of(game)]


@pytest.mark.parametrize("move_arrives", [False, True])
def test_a_move_caught_in_a_drop_is_played_once_and_the_page_shows_offline(wired, move_arrives):
    table, wire = wired
    wire.loses_up, wire.loses_down = not move_arrives, True
    table.start("t1>t2")
    wire.cut()
    expect(table.page.locator("#offline")).to_be_visible()
    table.start("t3>t2")
    assert table.piles["t2"] == ["TS", "9H", "8C"]
    wire.mend()
    wire.cut()
    assert table.agrees_with_server()
    assert played(table.game) == ["t1>t2", "t3>t2"]
    expect(table.page.locator("#offline")).to_be_hidden()


def test_a_silent_line_is_given_up_and_opened_again(wired):
    table, wire = wired
    wire.loses_up = True
    wire.fall_silent()
    table.start("t1>t2")
    wire.mend()
    table.page.clock.run_for(9000)
    assert table.agrees_with_server()
    assert wire.connections > 1
    assert played(table.game) == ["t1>t2"]


def test_queued_moves_survive_a_reload(wired):
    table, wire = wired
    wire.loses_up = True
    table.start("t1>t2")
    table.start("t3>t2")
    assert played(table.game) == []
    wire.mend()
    table.reload()
    assert table.agrees_with_server()
    assert played(table.game) == ["t1>t2", "t3>t2"]


def test_moves_chosen_on_a_position_that_has_gone_are_rolled_back(wired):
    table, wire = wired
    wire.loses_up = True
    table.start("t1>t2")
    table.start("deal")
    make.moves(table.game, [parse_move("t1>t4")])
    wire.mend()
    wire.cut()
    expect(table.page.locator("#toast")).to_contain_text("another window")
    table.play("t3>t4")
    assert table.agrees_with_server()
    assert played(table.game) == ["t1>t4", "t3>t4"]


def test_a_second_tab_follows_the_game_and_can_take_it_over(visit, game):
    first, second = (Table(visit(game.get_absolute_url(), game.player), game=game) for _ in "12")
    first.play("t1>t2")
    expect(second.page.locator("#moves")).to_have_text("1")
    second.play("t3>t2")
    expect(first.page.locator("#moves")).to_have_text("2")
    assert first.agrees_with_server()
    assert second.agrees_with_server()


def test_a_timed_game_counts_down_to_its_start_and_then_shows_the_time_left(visit):
    game = make.game(partway("klondike", "9H", "TS"), opens_at=None, allows_undo=False)
    page = visit(game.get_absolute_url(), game.player)
    expect(page.locator("#waiting")).to_be_visible()

    def open_in(seconds):
        opens = timezone.now() + timedelta(seconds=seconds)
        closes = opens + timedelta(minutes=5)
        Game.objects.update(opens_at=opens, closes_at=closes, version=F("version") + 1)
        page.evaluate(SYNC)

    open_in(59)
    expect(page.locator("#countdown")).to_have_text(re.compile(r"^[45]\d$"))
    expect(page.locator("#waiting")).to_be_hidden()
    open_in(0)
    table = Table(page)
    expect(page.locator("#countdown")).to_be_hidden()
    expect(page.locator("#left")).to_have_text(re.compile(r"5:00|4:\d\d"))
    table.play("t1>t2", "undo")
    expect(page.locator("#toast")).to_contain_text("Undo is off")


def test_the_clock_shows_the_servers_time_after_the_device_has_slept(visit, game):
    page = Table(visit(game.get_absolute_url(), game.player)).page
    Game.objects.update(opens_at=F("opens_at") - timedelta(minutes=10))
    page.evaluate("const now = Date.now; Date.now = () => now() + 600_000")
    expect(page.locator("#clock")).to_have_text(re.compile(r"^10:\d\d$"))


class ProxyWithoutWebsockets(Process):
    def __init__(self, site):
        super().__init__()
        self.site = site
        self.options = {"env": {"HOME": str(self.folder)}}

    def command(self):
        (self.folder / "Caddyfile").write_text(
            f"{{\nadmin off\n}}\nhttp://127.0.0.1:{self.port} {{\nbind 127.0.0.1\n"
            f"reverse_proxy 127.0.0.1:{self.site.port} {{\nheader_up -Upgrade\n}}\n}}\n"
        )
        return [program("caddy"), "run"]


def test_a_proxy_that_drops_websockets_is_named_and_starts_no_ranked_clock(visit, site):
    today = day_of(timezone.now())
    Daily.objects.create(variant="stewart", date=today, deal=make.deal_of(ending("stewart", "KD")))
    with ProxyWithoutWebsockets(site) as proxy:
        page = visit(f"http://127.0.0.1:{proxy.port}/")
        page.click('[data-start="daily:stewart"]')
        expect(page.locator("#offline")).to_contain_text("blocked on the way")
        table = page.url.replace(str(proxy.port), str(site.port))
        page.goto("about:blank")
    assert all("WebSocket" in error for error in page.errors)
    page.errors.clear()
    assert "without its Upgrade header" in site.output
    assert Game.objects.get().opens_at is None
    before = timezone.now()
    page.goto(table)
    Table(page)
    assert Game.objects.get().opens_at > before

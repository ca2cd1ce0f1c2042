"""With a service worker, and the network off from before the page loads."""

import re
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from games.accounts.deletion import delete_account
from games.cards.engine.moves import parse_move
from games.cards.engine.visibility import view
from games.play.models import Game
from games.play.services import log_of
from tests import dailies, make
from tests.browser.audit import audit
from tests.browser.relay import Relay
from tests.browser.table import Table
from tests.positions import ending, partway, three_from_won
from tests.races import racing
from tests.servers import ROOT, eventually

KEPT = """async () => (await Promise.all((await caches.keys()).map(
    async (name) => (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname)
))).flat()"""
STORED = "() => JSON.stringify({ ...localStorage })"
LOADED = "() => performance.getEntriesByType('resource').map(({ name }) => name)"
NEXT_RELEASE = """
from solitaire_site import cli, data_folder
data_folder.static_version = lambda *_: "next"
cli.main()
"""


@pytest.fixture
def network(site):
    relay = Relay(site)
    yield relay
    relay.close()


@pytest.fixture
def device(visit, network):
    """Opens a game's table. A request that finds no network is the only error allowed."""
    pages = []

    def device(game, **options):
        page = visit(network.url + game.get_absolute_url(), game.player, **options)
        pages.append(page)
        return Table(page, game=game)

    yield lambda game, **options: device(game, service_worker=True, **options)
    for page in pages:
        page.close()
        page.errors[:] = [each for each in page.errors if not re.search("net::|WebSocket", each)]


def wait_until_kept(page, *paths):
    eventually(lambda: set(paths) <= set(page.evaluate(KEPT)), 60)


def cut(network, page):
    """With the browser's own cache emptied, which would hide a file that was not kept."""
    network.lead_to(None)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def played(game):
    game.refresh_from_db()
    return [str(move) for move, _ in log_of(game)]


def test_the_app_opens_and_a_deal_is_won_with_no_network_and_is_checked_on_return(
    device, network, site
):
    for _ in range(6):
        position = ending("klondike", "-KC -QC JC", "QD", stock="KD")
        make.deal_of(position, "t1>f", in_pool=True, difficulty="easy")
    table = device(make.game(partway("klondike", "-4D 9H", "TS")), phone=True)
    page = table.page
    table.play("t1>t2")
    wait_until_kept(page, "/offline", "/offline/play/klondike")
    page.goto(network.url)

    cut(network, page)
    page.locator('[data-start^="practice:"]').first.click()
    expect(page.locator("h1")).to_have_text("Play offline")
    page.goto(network.url)
    expect(page.get_by_text("The site cannot be reached.")).to_be_visible()
    audit(page)
    page.get_by_role("link", name="3 deals ready").click()
    table = Table(page)
    expect(page.locator("h1")).to_contain_text("Offline · easy")
    assert table.piles["t1"] == ["??", "??", "JC"]
    table.play("t1>t2", by="touch")
    table.reload()
    assert table.piles["t1"] == ["??", "QC"]
    table.win(["undo", "t1>f", "t1>f", "deal"], by="touch")
    expect(page.locator("#outcome")).to_contain_text("It will be checked when you are back online.")
    page.get_by_role("link", name="Another deal").click()
    Table(page).play("t1>f")
    page.goto("about:blank")
    assert not Game.objects.filter(kind="offline").exists()

    network.lead_to(site)
    page.goto(network.url)
    expect(page.locator(".notice", has_text="Checked and saved.")).to_have_count(2)
    begun, won = Game.objects.filter(kind="offline", cards_known=True).order_by("seq")
    assert won.won
    assert played(won)[:5] == ["t1>t2", "undo", "t1>f", "t1>f", "deal"]
    page.get_by_role("link", name="Carry on", exact=True).click()
    Table(page).play("t1>f")
    assert played(begun) == ["t1>f", "t1>f"]


def test_spider_is_won_with_no_network_and_its_run_is_checked_on_return(device, network, site):
    deal, *_ = [dailies.short_deal("spider-1", in_pool=True, difficulty="easy") for _ in range(6)]
    table = device(make.game(deal.position))
    page = table.page
    table.play(deal.moves[0])
    wait_until_kept(page, "/offline", "/offline/play/spider-1")

    cut(network, page)
    page.goto(network.url)
    page.get_by_role("link", name="3 deals ready").click()
    Table(page).win(deal.moves)
    page.goto("about:blank")
    network.lead_to(site)
    page.goto(network.url)
    expect(page.locator(".notice", has_text="Checked and saved.")).to_be_visible()
    assert Game.objects.get(kind="offline").won


class Proxy(BaseHTTPRequestHandler):
    """One that has lost the site."""

    def do_GET(self):
        self.send_error(self.server.status)

    do_POST = do_HEAD = do_GET


def test_before_any_move_a_table_reloads_whatever_status_says_that_the_site_is_down(
    device, network
):
    game = make.game(partway("klondike", "-4D 9H", "TS"))
    table = device(game)
    page = table.page
    wait_until_kept(page, "/offline", game.get_absolute_url())
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        network.lead_to(SimpleNamespace(port=proxy.server_port))
        for proxy.status in 404, 500, 503, 521:
            page.goto(network.url)
            expect(page.locator("h1")).to_have_text("Play offline")
        page.goto(network.url + game.get_absolute_url())
        expect(page.locator('[data-card="9H"]')).to_be_visible()
        page.close()
        proxy.shutdown()
    page.errors[:] = [error for error in page.errors if "status of" not in error]


def test_unsent_games_are_kept_safe_until_their_account_is_deleted(device, network, site):
    for _ in range(6):
        make.deal_of(ending("klondike", "-KC -QC JC"), "t1>f", in_pool=True, difficulty="easy")
    table = device(make.game(partway("klondike", "-4D 9H", "TS")))
    page, player = table.page, table.game.player
    page.add_init_script("(navigator.storage ?? {}).persist = async () => (window.isKept = true)")
    table.play("t1>t2")
    wait_until_kept(page, "/offline", "/offline/play/klondike")
    cut(network, page)
    page.goto(network.url)
    page.get_by_role("link", name="3 deals ready").click()
    Table(page).play("t1>f")
    assert page.evaluate("window.isKept")
    page.goto("about:blank")

    page.context.clear_cookies()
    network.lead_to(site)
    with page.expect_response("**/offline/players/*") as asked:
        page.goto(network.url)
    assert asked.value.json() == {"deleted": False}
    assert "t1>f" in page.evaluate(STORED)
    delete_account(player, timezone.now())
    page.reload()
    eventually(lambda: player.id not in page.evaluate(STORED))


def test_a_race_reloaded_in_a_tunnel_keeps_its_moves_and_the_next_player_sees_none_of_it(
    device, network, site
):
    racing.stock(position=ending("stewart", "-KC -QC JC", "KD QD", "KH QH"))
    game = Game.objects.get(id=racing.start(*racing.room(make.player(), make.player()))[0].game_id)
    table = device(game)
    page = table.page
    table.play("t1>f")
    wait_until_kept(page, "/offline", game.get_absolute_url())

    cut(network, page)
    table.start("t2>f")
    table.reload()
    assert (table.piles["t1"], table.piles["t2"]) == (["??", "QC"], ["KD"])
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("#left")).to_have_text(re.compile(r"^\d:\d\d$"))
    table.start("t3>f")
    assert 'QC\\"' in page.evaluate(STORED)
    assert 'KC\\"' not in page.evaluate(STORED)
    network.lead_to(site)
    assert table.agrees_with_server()
    assert played(game) == ["t1>f", "t2>f", "t3>f"]

    page.goto(f"{network.url}/account")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    eventually(lambda: game.id not in page.evaluate(STORED))
    cut(network, page)
    page.goto(network.url + game.get_absolute_url())
    expect(page.locator("#offline-none")).to_be_visible()
    assert not re.search(f"{game.id}|{game.player.name}", page.content() + str(page.evaluate(KEPT)))


def test_after_an_upgrade_a_kept_table_has_only_the_new_scripts(device, network, serve, tmp_path):
    game = make.game(partway("klondike", "-4D 9H", "TS", "8C"))
    table = device(game)
    page = table.page
    table.play("t1>t2")
    wait_until_kept(page, "/offline", game.get_absolute_url())
    cut(network, page)
    table.reload()
    table.start("t3>t2")

    def releases(urls):
        return set(re.findall(r"/static/(\w+)/", " ".join(urls)))

    assert releases(page.evaluate(LOADED)) == {settings.STATIC_VERSION}
    # In a folder of its own, or it would delete the static files of the tests' shared server.
    variables = {"PYTHONPATH": str(ROOT), "SOLITAIRE_DATA_DIR": str(tmp_path)}
    with serve(solitaire=[sys.executable, "-c", NEXT_RELEASE], **variables) as upgraded:
        network.lead_to(upgraded)
        page.wait_for_selector('script[src*="/next/"]', state="attached", timeout=60_000)
        table.wait_for("playing")
        assert table.agrees_with_server()
        eventually(lambda: releases(page.evaluate(KEPT)) == {"next"})
        cut(network, page)
    table.reload()
    assert releases(page.evaluate(LOADED)) == {"next"}
    assert table.piles["t2"] == ["TS", "9H", "8C"]
    assert log_of(Game.objects.get())[-1][0] == parse_move("t3>t2")


@pytest.mark.parametrize("variant", ["pyramid", "tripeaks"])
def test_a_layout_is_cleared_with_no_network_and_checked_later(device, network, site, variant):
    position, solution = three_from_won(variant)
    for _ in range(6):
        make.deal_of(position, solution, in_pool=True, difficulty="easy")
    table = device(make.game(position), phone=True)
    page = table.page
    table.play("deal")
    wait_until_kept(page, "/offline", f"/offline/play/{variant}")
    cut(network, page)
    page.goto(network.url)
    page.get_by_role("link", name="3 deals ready").click()
    table = Table(page)
    assert table.shows(view(position))
    table.win(["deal", "undo", *solution.split()], by="touch")
    expect(page.locator("#outcome")).to_contain_text("You won!")
    network.lead_to(site)
    page.goto(network.url)
    expect(page.locator(".notice", has_text="Checked and saved.")).to_be_visible()
    assert Game.objects.get(kind="offline").won

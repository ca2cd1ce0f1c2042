import pytest
from django.db import connection
from playwright.sync_api import expect

from games.cards.engine.rules import STEWART
from games.leaderboards.leagues import services as leagues
from games.players.models import Player
from games.races.models import Race
from tests import make
from tests.browser.audit import audit
from tests.races import racing

# `submit` is not stopped by the page's script, so there the server alone has to cope.
PRESSES = ["button.click()", "button.form.submit()"]


@pytest.mark.parametrize("press", PRESSES)
def test_a_first_visitor_who_presses_join_twice_on_a_slow_line_is_one_guest(visit, press):
    racing.stock()
    [host] = racing.room(make.player(), size=2)
    page = visit(host.race.get_absolute_url(), phone=True)
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)
    join = page.get_by_role("button", name="Join the race")
    join.evaluate(f"button => {{ {press}; setTimeout(() => {press}, 150); }}")
    expect(page.locator("#seats")).to_contain_text("(you)")
    seat = Player.objects.get(is_guest=True).seats.get()
    assert page.url.endswith(seat.game.get_absolute_url())


def test_going_back_and_pressing_again_opens_another_race(visit):
    page = visit("/races", make.player())
    page.reload()  # It has all its cookies now, so going back shows it from the cache.
    tokens = set()
    for races in 1, 2:
        form = page.locator("form[action='/races/new']")
        tokens.add(form.locator("[name=csrfmiddlewaretoken]").input_value())
        form.evaluate("form => form.requestSubmit()")
        expect(page.locator("#room")).to_be_visible()
        assert Race.objects.count() == races
        page.go_back()
    assert len(tokens) == 1


def test_a_page_restored_from_memory_is_a_new_visit(visit):
    page = visit("/feedback")
    visits = page.evaluate("""() => {
        const visit = () => new FormData(document.querySelector("form")).get("visit");
        const before = [visit(), visit()];
        dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
        return [...before, visit()];
    }""")
    assert visits[0] == visits[1] != visits[2]


def test_a_league_asks_before_a_member_is_removed(visit):
    league = leagues.found(owner := make.player(), "Ours", STEWART)
    leagues.join(make.player("Bo"), league)
    page = visit(league.get_absolute_url(), owner, phone=True)
    page.get_by_role("button", name="Remove Bo").click()
    page.get_by_role("link", name="Keep them").click()
    page.get_by_role("button", name="Remove Bo").click()
    expect(page.get_by_role("heading", name="Remove Bo?")).to_be_visible()
    audit(page)
    page.get_by_role("button", name="Remove them").click()
    expect(page.get_by_role("heading", name="1 member")).to_be_visible()


@pytest.mark.sqlite
def test_pages_outlast_a_database_that_fails(visit):
    reader, writer = visit("", make.player()), visit("/feedback")
    writer.get_by_label("Your message").fill("Hello")
    tables = "players_player", "pages_feedback"
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"ALTER TABLE {table} RENAME TO away_{table}")
        try:
            reader.goto("/account")
            writer.get_by_role("button", name="Send").click()
            expect(reader.get_by_text("try again by itself")).to_be_visible()
            expect(writer.get_by_text("may not have gone through")).to_be_visible()
            audit(writer)
        finally:
            for table in tables:
                cursor.execute(f"ALTER TABLE away_{table} RENAME TO {table}")
    expect(reader.get_by_role("heading", name="API tokens")).to_be_visible()
    writer.get_by_role("button", name="Send it again").click()
    expect(writer.get_by_text("Your message has been sent")).to_be_visible()
    for page in reader, writer:
        page.errors.clear()  # The 503s.

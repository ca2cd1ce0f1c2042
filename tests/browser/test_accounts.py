import json

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.players.credentials import recheck_sockets
from games.players.models import Player
from tests.browser.audit import audit
from tests.browser.table import sit
from tests.positions import ending
from tests.regular import PASSWORD, regular


def test_a_player_makes_a_token_downloads_their_data_and_deletes_their_account(visit):
    player = regular()
    page = visit("/account", player, phone=True)
    page.get_by_label("What it is for").fill("<b>bot</b>")
    page.locator("#tokens").get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Make a token").click()
    expect(page.get_by_label("Your new token")).to_be_in_viewport()
    page.locator("summary", has_text="Revoke <b>bot</b>").click()  # One tap revokes nothing.
    expect(page.get_by_role("button", name="Revoke for good")).to_be_visible()
    audit(page)
    page.reload()
    expect(page.get_by_label("Your new token")).to_have_count(0)
    assert player.tokens.count() == 2

    with page.expect_download() as download:
        page.get_by_role("link", name="Download it all").click()
    assert json.loads(download.value.path().read_text())["player"]["name"] == "Ünal"

    page.get_by_role("link", name="Delete account").click()
    audit(page)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("are deleted")).to_be_visible()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert not Player.objects.filter(name="Ünal").exists()


def test_the_password_pages_are_accessible(visit):
    page = visit("", regular())
    for path in ("/account/password", "/account/reset", "/account/reset/a/b"):
        page.goto(path)
        audit(page)


@pytest.mark.parametrize("connected", [True, False])
def test_a_table_whose_session_has_ended_says_so(visit, site, connected):
    table = sit(visit, ending("stewart", "-QC KC", "KD"))
    Session.objects.all().delete()
    if connected:
        recheck_sockets(table.game.player_id)
    else:
        site.stop()
        site.start()
    expect(table.page.get_by_text("sign in first")).to_be_visible(timeout=30_000)
    table.page.errors.clear()  # The refused handshakes, and the 404 itself.

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.cards.engine.moves import parse_move
from games.progress.models import Summary
from tests import dailies, make
from tests.browser.audit import audit
from tests.browser.table import Table
from tests.deals.runs import run
from tests.positions import ending
from tests.progress import played
from tests.servers import eventually


def test_a_player_carries_on_an_old_game_sets_a_best_and_sees_their_progress(visit):
    me, now = make.player("Ada"), timezone.now()
    old = make.moves(make.game(ending("stewart", "-KC QC"), me), [parse_move("t1>f")], 20_000)
    me.games.update(opens_at=now - timedelta(seconds=30))
    for n in range(8):
        run(deal := played.deal(), 5, 900_000)
        at = now - timedelta(days=20 * n + 1)
        played.game(me, deal, short=n % 3 == 2, ms=600_000 + 70_000 * n, moves=70 + 5 * n, at=at)
    dailies.result(me, short=4)
    eventually(lambda: Summary.objects.count() == 10)  # The old game too, as left.

    page = visit(f"/players/{me.id}", me, phone=True)
    page.get_by_role("link", name="Carry on your Stewart").click()
    page.wait_for_url(f"**/{old.id}")
    table = Table(page)
    table.win(["t1>f"])
    expect(page.locator("[data-news]")).to_contain_text("Personal best! Your fastest Stewart")
    eventually(lambda: Summary.objects.filter(game=old, won=True).exists())
    page.get_by_role("link", name="Your progress").click()
    expect(page.locator("#badges")).to_contain_text("Clean win")
    audit(page)
    page.get_by_role("link", name="Stewart", exact=True).click()
    expect(page.get_by_role("img", name=re.compile(r"^From \d+% in")).last).to_be_visible()
    audit(page)
    page.get_by_role("link", name="These games").click()
    page.get_by_label("Result").select_option("Not won")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#games tr")).to_have_count(3)
    audit(page)

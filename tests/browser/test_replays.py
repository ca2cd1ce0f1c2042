"""Watching a replay."""

from dataclasses import asdict
from random import Random

from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from games.cards.engine.history import History
from games.cards.engine.legality import legal_moves
from games.cards.engine.moves import UNDO, parse_move
from games.cards.engine.rules import VARIANTS
from games.cards.engine.shuffle import deal
from games.cards.engine.visibility import view
from games.play.endings import end_games
from games.play.replays.recording import record
from tests import make
from tests.browser.audit import audit
from tests.browser.table import PILES
from tests.positions import ending

POSITION = ending("stewart", "-KC QC", "-KD QD")


def finished(moves, name="<b>Ada"):
    game = make.game(POSITION, make.player(name))
    make.moves(game, map(parse_move, moves.split()), gap_ms=61_000)
    end_games([game.id], timezone.now())
    return game


def piles(page):
    shown = page.evaluate(PILES)
    return " ".join(shown["t1"]), " ".join(shown["t2"])


def test_a_stranger_steps_scrubs_and_plays_a_shared_replay(visit):
    page = visit(f"/replays/{finished('t1>f undo t2>f t2>f').id}", phone=True)
    expect(page.locator("h1")).to_contain_text("<b>Ada")
    assert piles(page) == ("?? QC", "?? QD")
    page.get_by_label("One move on").tap()
    assert piles(page) == ("KC", "?? QD")
    expect(page.locator("#caption")).to_have_text("Move 1: queen of clubs to the foundation")
    expect(page.locator("#clock")).to_have_text("1:01")
    page.get_by_label("One move on").tap()
    assert piles(page) == ("?? QC", "?? QD")
    page.locator("#scrubber").fill("4")
    page.get_by_label("One move back").tap()
    assert piles(page) == ("?? QC", "KD")
    audit(page)

    page.clock.install()
    page.clock.pause_at(timezone.now().timestamp() + 60)
    page.get_by_label("To the start").tap()
    page.get_by_label("Play", exact=True).tap()
    page.clock.run_for(1600)
    page.get_by_label("Pause").tap()
    page.clock.run_for(5000)
    assert page.inner_text("#moves") == "2"
    page.get_by_label("Speed").select_option("8")
    page.get_by_label("Play", exact=True).tap()
    page.clock.run_for(200)
    assert piles(page) == ("?? QC", "")
    expect(page.get_by_label("Play", exact=True)).to_be_visible()


def test_a_player_accepts_the_mark_and_watches_the_solution_by_keys(visit):
    game = make.game(make.deal_of(POSITION, "t1>f t1>f t2>f t2>f", opens_at=timezone.now()))
    page = visit(f"/deals/{game.deal_id}/solution", game.player)
    page.errors.clear()  # The 409.
    audit(page)
    page.get_by_role("button", name="mark my game as hinted").click()
    expect(page.locator("#last-move")).to_have_text("/4")
    for key, seq in ("End", "4"), ("ArrowLeft", "3"), ("Home", "0"), ("ArrowRight", "1"):
        page.keyboard.press(key)
        assert page.inner_text("#moves") == seq
    page.keyboard.type("+++ ")
    expect(page.locator("#cards-up")).to_have_text("52")
    audit(page)


WATCH = """async ([root, rules, replay]) => {
    const family = (await import(`${root}play/${rules.family}/family.js`))[rules.family];
    (await import(`${root}play/family.js`)).useFamily(family);
    const { Player } = await import(`${root}replays/player.js`);
    const player = new Player(document.createElement("div"), rules, replay);
    const masked = (view) => family.conceal(rules, { view, steps: [] }).view;
    const views = player.timeline.views.map(masked);
    const seqs = [0, 999, 1000, 1e9].map((ms) => (player.showTime(ms), player.seq));
    return { views, seqs };
}"""


def test_the_player_rebuilds_every_view_of_every_game_and_follows_a_clock(visit):
    page, random = visit(f"/replays/{finished('').id}"), Random(1)
    for rules in VARIANTS.values():
        start, moves = deal(rules, "watched"), []
        history = History(start)
        while len(moves) < 120 and (
            choices := [*legal_moves(history.position)] * 3 + [UNDO] * bool(history.standing)
        ):
            moves.append(random.choice(choices))
            history.play(moves[-1])
        replay = record(start, moves).model_dump(mode="json")
        replay["times_ms"] = [1000 * seq for seq in range(1, len(moves) + 1)]
        watched = page.evaluate(WATCH, [settings.STATIC_URL, asdict(rules), replay])
        assert watched["views"] == [view(history.position_at(n)) for n in range(len(moves) + 1)]
        assert watched["seqs"] == [0, 0, min(1, len(moves)), len(moves)]

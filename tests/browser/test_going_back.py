"""Undo, Redo, Back to my last choice, Start over, New deal and Play from here."""

from random import Random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.cards.engine.history import History
from games.cards.engine.legality import legal_moves
from games.cards.engine.moves import DEAL, parse_move
from games.cards.engine.rules import VARIANTS
from games.cards.engine.shuffle import deal
from games.cards.engine.visibility import view
from games.play.endings import end_games
from games.play.models import Game
from tests import make
from tests.browser.table import Table, sit
from tests.browser.wire import Wire
from tests.positions import ending, partway

# The jack of clubs buries the queen, which had to go onto the king to free the ten.
FORK = ending("stewart", "-TC QC", "KC", "JC", "-TD JD", "QD", "KD")
WINNING = "t1>t2", "t4>t6"
THREE_GO_UP = partway("klondike", "-2H -AH 9H", "TS", "AC")


def wired(visit, game, autoplay=False):
    page = visit(None, game.player)
    wire = Wire(page)
    page.goto(game.get_absolute_url())
    return Table(page, autoplay, game), wire


def go_offline(table, wire):
    wire.loses_up = wire.loses_down = True
    wire.cut()
    expect(table.page.locator("#offline")).to_be_visible()


def from_the_menu(page, name):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name=name).click()


def test_one_press_backs_out_of_a_dead_end_and_the_game_is_won(visit):
    table = sit(visit, FORK, autoplay=True, phone=True, viewport={"width": 360, "height": 640})
    page = table.page
    table.play("t5>t6", "t3>t1", "t4>t6")
    assert table.settle() == "stuck"
    page.get_by_role("button", name="Back to my last choice").tap()
    expect(page.locator("#toast")).to_contain_text("jack of clubs onto the queen of clubs")
    assert (table.piles["t1"], table.piles["t6"]) == (["??", "QC"], ["KD", "QD"])
    assert table.settle() == "playing"
    assert table.agrees_with_server()
    table.win(WINNING, by="touch")


def test_undo_and_redo_are_instant_offline_after_a_reload(visit):
    table, wire = wired(visit, make.game(THREE_GO_UP), autoplay=True)
    table.play("t1>t2")
    played = table.piles
    assert played["f3"] == ["AH", "2H"]
    table.reload()
    go_offline(table, wire)
    table.page.click("#undo")
    assert table.shows(view(THREE_GO_UP))
    expect(table.page.locator("#undo")).to_be_disabled()
    wire.mend()
    table.reload()
    assert table.agrees_with_server()
    go_offline(table, wire)
    table.page.click("#redo")
    assert table.piles == played
    wire.mend()
    wire.cut()
    assert table.agrees_with_server()
    expect(table.page.locator("#moves")).to_have_text("12")


def test_another_device_undoes_the_same_choice_and_redoes_it_on_any_layout(visit):
    played = [parse_move(move) for move in ("t1>t2", "t3>f", "t1>f", "t1>f")]
    table = sit(visit, THREE_GO_UP, autoplay=True, played=played)
    after = table.piles
    for key, code, ctrl, shift in [
        ("y", "KeyY", False, False),
        ("y", "KeyZ", False, False),
        ("н", "KeyY", True, False),
        ("Z", "KeyZ", True, True),
        ("Я", "KeyZ", True, True),
    ]:
        table.start("undo")
        assert table.shows(view(THREE_GO_UP)), key
        table.strike(key, code, ctrl, shift)
        assert table.piles == after, key
    assert table.agrees_with_server()


@pytest.mark.parametrize("variant", ["steve", "old-carlton", "klondike-3", "tripeaks"])
def test_a_page_that_saw_no_move_starts_over_and_plays_them_all_again_offline(visit, variant):
    start, chance = deal(VARIANTS[variant], "back"), Random(1)
    history = History(start)
    while history.seq < 40 and (moves := [*legal_moves(history.position)]):
        history.play(DEAL if DEAL in moves and chance.random() < 0.3 else chance.choice(moves))
    game = make.moves(make.game(start), [step.move for step in history.standing], gap_ms=0)
    table, wire = wired(visit, game)
    go_offline(table, wire)
    from_the_menu(table.page, "Start over")
    assert table.shows(view(start))
    for seq in range(1, history.seq + 1):
        table.page.keyboard.press("y")
        assert table.shows(view(history.position_at(seq))), seq
    wire.mend()
    wire.cut()
    assert table.agrees_with_server()


def test_new_deal_keeps_the_terms_and_says_when_it_needs_a_connection(visit):
    first = make.game(deal(VARIANTS["klondike"], "plain"))
    table, wire = wired(visit, first)
    go_offline(table, wire)
    from_the_menu(table.page, "New deal")
    expect(table.page.locator("#toast")).to_contain_text("needs a connection")
    wire.mend()
    wire.cut()
    expect(table.page.locator("#offline")).to_be_hidden()
    with table.page.expect_navigation():
        from_the_menu(table.page, "New deal")
    second = Game.objects.exclude(id=first.id).get()
    assert (second.variant, second.deal.solution) == ("klondike", "")
    assert Table(table.page, game=second).agrees_with_server()


def test_a_stranger_plays_on_from_the_middle_of_a_replay_and_can_undo_into_it(visit):
    lost = make.moves(make.game(FORK), map(parse_move, ["t5>t6", "t3>t1", "t4>t6"]))
    end_games([lost.id], timezone.now())
    page = visit(f"/replays/{lost.id}")
    page.locator("#scrubber").fill("2")
    page.get_by_role("button", name="Play from here").click()
    table = Table(page)
    assert table.piles["t1"] == ["??", "QC", "JC"]
    table.play("undo")
    table.win(WINNING)

"""The running totals follow the games, whatever happens to either."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.accounts.deletion import delete_account
from games.cards.engine.moves import parse_move
from games.play.endings import MISSED_AFTER, follow_up_missed
from games.progress import updates
from games.progress.models import BadgeTotal, MonthTotal, Summary
from games.progress.services import badge_counts, news_of, tallies_of
from games.progress.updates import queue_games, queue_games_of, queue_left_games, update_progress
from games.races.services.restoring import restore_win
from tests import dailies, make
from tests.deals.runs import run
from tests.positions import ending
from tests.progress import played
from tests.races import racing

pytestmark = [pytest.mark.django_db, dailies.afternoon]

TABLES = Summary, MonthTotal, BadgeTotal


def totals(player):
    update_progress()
    return [(tally.played, tally.won, tally.best_ms) for tally in tallies_of(player)]


def test_a_game_counts_once_however_often_it_is_queued():
    game = played.game(player := make.player(), used_undo=False)
    for _ in range(2):
        queue_games([game, game])
        assert (totals(player), badge_counts(player.id)) == ([(1, 1, 60_000)], {"clean": 1})


def test_a_crash_before_the_follow_up_or_inside_the_update_loses_nothing(monkeypatch):
    def crash(*_):
        raise OperationalError

    played.game(player := make.player(), update=False)
    assert totals(player) == []
    follow_up_missed(timezone.now() + MISSED_AFTER)
    with monkeypatch.context() as patch:
        patch.setattr(updates, "_replace", crash)
        with pytest.raises(OperationalError):
            update_progress()
    assert totals(player) == [(1, 1, 60_000)]


def test_two_updaters_that_overlap_count_a_game_once(monkeypatch):
    queue_games([played.game(player := make.player(), update=False)])
    read = updates.summaries_of

    def overtaken(ids):
        monkeypatch.undo()
        update_progress()
        return read(ids)

    monkeypatch.setattr(updates, "summaries_of", overtaken)
    assert totals(player) == [(1, 1, 60_000)]


def test_signing_in_moves_a_guests_totals_but_for_a_daily_that_both_played(client):
    guest, account = make.guest(), make.player()
    played.game(guest, ms=50_000, used_undo=False)
    dailies.result(guest, ms=20_000)
    dailies.result(guest, ago=1, ms=70_000)
    dailies.result(account, short=2)
    assert (totals(guest), totals(account)) == ([(3, 3, 20_000)], [(1, 0, None)])
    dailies.sign_in(client, guest, account)
    assert totals(account) == [(3, 2, 50_000)]
    assert dailies.profile(client, account).context["profile"].longest_streak == 1
    assert not any(table.objects.exclude(player=account).exists() for table in TABLES)


def test_a_game_left_for_a_match_counts_only_if_it_is_won_after_all():
    game = make.moves(make.game(ending("stewart", "KC QC")), [parse_move("t1>f")])
    racing.paired(game.player, make.player())
    assert totals(game.player) == []
    make.moves(game, [parse_move("t1>f")], gap_ms=9000)
    assert totals(game.player) == [(1, 1, 10_000)]


def test_a_race_is_won_when_it_finishes_and_a_held_win_counts_once_restored():
    early, late = racing.started()
    racing.play(early, 2)
    racing.resign(early)
    assert totals(early.player) == [(1, 0, None)]
    racing.play(late, 1)
    racing.resign(late)
    assert (totals(early.player), totals(late.player)) == ([(1, 1, None)], [(1, 0, None)])

    seat = played.race((make.player(), 1, 52), (make.player(), 2, 3)).seats.get(rank=1)
    seat.player.games.update(held=True)
    queue_games([seat.game])
    assert totals(seat.player) == []
    restore_win(seat, timezone.now())
    follow_up_missed(timezone.now() + MISSED_AFTER)
    assert totals(seat.player) == [(1, 1, 60_000)]


def test_known_held_and_hinted_games_give_no_best_or_badge():
    player = make.player()
    first = played.game(player, short=1)
    for fields in {"cards_known": True}, {"held": True}, {"on": first.deal}:
        played.game(player, used_undo=False, at=timezone.now() + MISSED_AFTER, **fields)
    assert totals(player) == [(1, 0, None)]
    played.game(player, used_undo=False, hinted=True)
    assert (totals(player), badge_counts(player.id)) == ([(2, 1, None)], {})


def test_a_backlog_is_counted_in_batches_and_a_later_par_follows():
    player = make.player()
    games = [played.game(player, ms=1000 + n, update=False) for n in range(45)]
    queue_games_of(player)
    assert totals(player) == [(45, 45, 1000)]
    par = run(games[0].deal, 1, 9000)
    queue_games(games[:1])
    update_progress()
    assert MonthTotal.objects.values_list("par_ms", "ms_with_par").get() == (par.ms, 1000)
    assert not updates.totals.stale.exists()


def test_deleting_an_account_erases_its_progress_for_good():
    dailies.result(player := make.player())
    played.race((player, 1, 52), (rival := make.player(), 2, 3))
    assert all(table.objects.filter(player=player).exists() for table in TABLES)
    assert delete_account(player, timezone.now())
    queue_games(list(player.games.all()))
    assert totals(rival) == [(1, 0, None)]
    assert not any(table.objects.filter(player=player).exists() for table in TABLES)


def begun(player):
    return make.moves(make.game(ending("stewart", "-KC QC"), player), [parse_move("t1>f")])


def test_a_game_left_for_a_new_deal_is_played_and_not_won_until_it_is():
    player = make.player()
    left = [begun(player) for _ in range(3)]
    make.game(ending("stewart", "KC"), player)  # Only looked at.
    played.game(player)
    assert totals(player) == [(4, 1, 60_000)]
    assert news_of(make.moves(left[0], [parse_move("t1>f")], gap_ms=9000)).ms_saved == 50_000
    assert totals(player) == [(4, 2, 10_000)]


def test_a_game_untouched_for_a_week_is_played_and_not_won(time_machine):
    game = begun(player := make.player())
    game.log.update(at_ms=24 * 3600 * 1000)  # Its move was made a day after the deal.
    for days, counted in (7, []), (2, [(1, 0, None)]):
        time_machine.shift(timedelta(days=days))
        queue_left_games(timezone.now())
        assert totals(player) == counted


def test_nothing_is_called_a_best_while_earlier_games_wait_to_be_counted():
    player = make.player()
    earlier = played.game(player, ms=50_000, update=False)
    faster, slower = (played.game(player, ms=ms, update=False) for ms in (40_000, 70_000))
    queue_games([earlier])
    assert (news_of(slower), news_of(faster)) == (None, None)
    update_progress()
    assert (news_of(slower), news_of(faster).ms_saved) == (None, 10_000)


def test_an_old_result_is_not_measured_against_later_games(time_machine):
    first = played.game(player := make.player(), ms=50_000, moves=54)
    time_machine.shift(timedelta(hours=1))
    played.game(player, ms=60_000, moves=58)
    assert news_of(first)[:3] == (True, 0, 0)

"""A large account goes in small transactions. test_accounts.py has what is erased."""

from datetime import timedelta
from itertools import pairwise

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from games.accounts import deletion
from games.accounts.deletion import BATCH_MOVES, BATCH_ROWS, continue_deletions, delete_account
from games.accounts.models import Deletion
from games.cards.engine.rules import STEWART
from games.play.models import Game, LoggedMove
from games.players.credentials import issue_token
from games.races.models import Race
from games.races.services import computers
from games.races.services.lifecycle import advance
from tests import make
from tests.positions import ending
from tests.races import racing
from tests.regular import regular
from tests.servers import eventually

pytestmark = pytest.mark.django_db


def with_games(player, games, moves=1):
    deal = make.deal_of(ending("stewart", "KC"))
    made = [make.game(deal, player, seq=moves) for _ in range(games)]
    LoggedMove.objects.bulk_create(
        LoggedMove(game=game, seq=seq + 1, move="undo", at_ms=seq)
        for game in made
        for seq in range(moves)
    )
    return player


def run_the_job():
    continue_deletions(timezone.now() + timedelta(minutes=1))


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("games", "moves"), [(3 * BATCH_ROWS, 1), (6, BATCH_MOVES // 2)])
def test_no_transaction_changes_more_than_a_batch(games, moves):
    player, changes = with_games(make.player(), games, moves), []

    def note_each_start(execute, sql, *arguments):
        if not connection.connection.in_transaction:
            changes.append(connection.connection.total_changes)
        return execute(sql, *arguments)

    with connection.execute_wrapper(note_each_start):
        assert not delete_account(player, timezone.now())
        run_the_job()
        run_the_job()
        assert not Game.objects.exists()
    largest = max(after - before for before, after in pairwise(changes))
    assert largest == games * (1 + moves) // 3
    assert not Deletion.objects.exists()


def test_a_game_longer_than_a_batch_is_erased_too():
    assert delete_account(with_games(make.player(), 1, BATCH_MOVES + 1), timezone.now())
    assert not LoggedMove.objects.exists()


def test_races_against_the_computer_go_in_batches_and_take_their_games(monkeypatch):
    monkeypatch.setattr(deletion, "BATCH_MOVES", 8)
    player = make.player()
    for _ in racing.stock_runs(3):
        [seat] = racing.start(computers.race_computer(player, STEWART, 3, timezone.now()))
        racing.play(seat, 4)
        advance(seat.race_id, timezone.now())
    delete_account(player, timezone.now() + timedelta(seconds=30))
    assert Race.objects.count() == 1
    run_the_job()
    run_the_job()
    assert not any(model.objects.exists() for model in (Race, Game, Deletion))


def test_a_large_account_is_closed_at_once_and_told_that_the_rest_follows(client):
    client.force_login(guest := with_games(make.guest(), BATCH_ROWS + 1))
    other_device = Client()
    other_device.force_login(guest)
    program = Client(headers={"Authorization": f"Bearer {issue_token(guest)}"})
    assert "take some minutes to erase" in client.post("/account/delete", follow=True).text
    assert other_device.get("/account").status_code == 302
    assert program.get("/api/v1/leagues").status_code == 401


def test_a_deletion_that_is_interrupted_is_finished_by_a_server(monkeypatch, site):
    def fail(*_):
        raise OperationalError

    player = regular()
    monkeypatch.setattr(deletion, "end_games", fail)
    with pytest.raises(OperationalError):
        delete_account(player, timezone.now())
    eventually(lambda: not Deletion.objects.exists())
    assert not any(rows.exists() for rows in (player.attempts, player.ratings, player.memberships))
    assert player.games.exclude(seat=None).count() == 1


def test_the_export_has_the_moves_of_every_game_however_many(client):
    client.force_login(with_games(with_games(make.player(), 1, moves=0), 120, moves=2))
    logs = [game["moves"] for game in client.get("/account/export").json()["games"]]
    assert logs == [[]] + [[["undo", 0], ["undo", 1]]] * 120

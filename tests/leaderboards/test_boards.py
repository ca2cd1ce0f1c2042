from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.test.utils import CaptureQueriesContext

from games.daily.services import strike_off
from games.leaderboards import index, updates
from games.leaderboards.models import BoardIndex, Standing
from games.leaderboards.updates import queue_update, update_boards
from games.play.endings import end_games, follow_up
from games.players.models import Player
from tests import dailies, make

pytestmark = [pytest.mark.django_db, dailies.afternoon]

TODAY = "/api/v1/daily/stewart/today/leaderboard"


def test_a_full_tie_for_second_gives_1_2_2_4_in_the_same_order_every_time(client):
    for name, ms in [("D", 9000), ("B", 8000), ("A", 7000), ("C", 8000)]:
        dailies.result(make.player(name), ms=ms)
    entries = client.get(TODAY).json()["entries"]
    assert [entry["rank"] for entry in entries] == [1, 2, 2, 4]
    assert (entries[0]["name"], entries[3]["name"]) == ("A", "D")
    assert all(client.get(TODAY).json()["entries"] == entries for _ in range(3))


def test_a_day_without_results_is_an_empty_list(client):
    for date in "today", "2020-01-01":
        assert client.get(f"/api/v1/daily/steve/{date}/leaderboard").json()["entries"] == []


@pytest.mark.parametrize("path", [TODAY, "/leaderboards/stewart/today", "/leaderboards/streaks"])
def test_a_bad_page_is_refused_with_its_cause(client, path):
    for page in "0", "-1", "x", "1.5", "9" * 5000, "²":
        answer = client.get(path, {"page": page})
        assert (answer.status_code, "A page is a whole number" in answer.text) == (400, True)
    answer = client.get(path, {"page": " 2 "})
    assert (answer.status_code, "ends at page 1" in answer.text) == (404, True)


def test_a_name_is_text_and_follows_a_change(client):
    player = dailies.result(make.player()).player
    player.name = "<i>Ada</i>"
    player.save(update_fields=["name"])
    for path in "/leaderboards", "/leaderboards/stewart/today", "/daily/stewart":
        assert "&lt;i&gt;Ada&lt;/i&gt;" in client.get(path).text


def test_a_streak_leaves_the_current_board_when_a_day_is_missed(client, time_machine):
    dailies.result(make.player())
    for time, running in [("11T12:00", 1), ("12T13:59", 1), ("12T14:00", 0)]:
        time_machine.move_to(f"2027-03-{time}:00Z")
        assert client.get("/api/v1/leaderboards/streaks").json()["total"] == running
        assert client.get("/api/v1/leaderboards/streaks/longest").json()["total"] == 1


def test_ending_a_game_costs_the_boards_one_insert(django_assert_max_num_queries):
    game = dailies.start(make.player()).game
    with django_assert_max_num_queries(11) as asked:
        end_games([game.id], game.opens_at)
        follow_up([game.id])
    assert sum("derived_stale" in query["sql"] for query in asked) == 1
    assert not any("leaderboards_" in query["sql"] for query in asked)


def test_a_change_that_is_rolled_back_leaves_the_boards_alone(client):
    player = dailies.result(make.player()).player
    with transaction.atomic():
        queue_update(player)
        player.delete()
        transaction.set_rollback(True)
    assert dailies.board(client)["total"] == 1


@pytest.mark.django_db(transaction=True)
def test_results_that_come_at_once_are_all_counted(client, monkeypatch):
    monkeypatch.setattr(index, "BUCKET", 4)
    players = [make.player() for _ in range(12)]
    variants = ["steve", "stewart"]
    for variant in variants:
        dailies.daily(variant)

    def finish(number):
        try:
            for variant in variants[:: 1 if number % 2 else -1]:
                dailies.result(players[number], variant, ms=10_000 + number)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(finish, range(12)))
    assert not updates.standings.stale.exists()
    for number, player in enumerate(players):
        client.force_login(player)
        board = client.get(TODAY).json()
        assert (board["total"], board["me"]["rank"]) == (12, number + 1)


def test_looking_at_a_board_writes_nothing_though_a_change_is_waiting(client):
    attempt = dailies.result(make.player(), update=False)
    client.force_login(attempt.player)
    outcome = f"/daily/games/{attempt.game_id}/outcome"
    with CaptureQueriesContext(connection) as asked:
        for path in TODAY, "/leaderboards", "/leaderboards/streaks", "/daily/stewart", outcome:
            assert client.get(path).status_code == 200
        assert {query["sql"].split()[0] for query in asked} == {"SELECT"}
    assert updates.standings.stale.exists()


@pytest.mark.parametrize("kind", ["week/today", "month/today", "all-time"])
def test_a_players_own_row_is_right_before_the_updater_has_run(client, kind):
    me = dailies.result(make.player("Me"), ago=1, ms=90_000).player
    for name in "AB":
        dailies.result(make.player(name), ago=1)
    dailies.result(me, update=False)
    client.force_login(me)
    for path in TODAY, f"/api/v1/leaderboards/stewart/{kind}":
        board = client.get(path).json()
        assert (board["me"]["rank"], "would_be" in board["me"]) == (1, False)
    assert board["me"]["wins"] == 2
    assert sorted(row["name"] for row in board["around_me"]) == ["A", "B", "Me"]
    assert board["me"] == dailies.board(client, f"leaderboards/stewart/{kind}")["me"]


def test_a_result_changes_only_the_boards_that_it_counts_for():
    me = dailies.result(make.player(), ago=1).player
    dailies.result(me, "steve")
    before = set(BoardIndex.objects.values_list("name", "version"))
    dailies.result(me, short=3)
    changed = set(BoardIndex.objects.exclude(name="").values_list("name", "version")) - before
    assert changed == {("daily-stewart-2027-03-10", 1)}


def test_an_updater_that_wakes_after_a_takeover_stores_nothing_stale(client, monkeypatch):
    attempt = dailies.result(make.player(), update=False)
    read = updates._changes

    def read_and_freeze(ids):
        stale = read(ids)
        monkeypatch.setattr(updates, "_changes", read)
        strike_off(attempt)
        update_boards()
        return stale

    monkeypatch.setattr(updates, "_changes", read_and_freeze)
    assert dailies.board(client)["total"] == 0


def test_a_long_history_leaves_the_boards_in_short_transactions(monkeypatch):
    me = make.player()
    for ago in range(12):
        dailies.result(me, ago=ago)
    standings, sizes, store = Standing.objects.count(), [], updates._store
    monkeypatch.setattr(updates, "_store", lambda *a: sizes.append(len(a[0])) or store(*a))
    Player.objects.update(is_hidden=True)
    queue_update(me)
    update_boards()
    assert sum(sizes) == standings > max(sizes) == updates.BOARDS_AT_ONCE
    assert not Standing.objects.exists()


def test_loading_the_renames_leaves_the_released_migration_as_it_was():
    loader = MigrationLoader(None)
    loader.project_state()
    released = loader.project_state(("leaderboards", "0001_initial"))
    assert released.models["leaderboards", "standing"].fields["pk"].field_names == ("ladder", "key")

import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.db.migrations.loader import MigrationLoader
from django.test import Client, TestCase
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode as b64

from games.accounts.deletion import delete_account, remove_idle_guests
from games.cards.engine.moves import parse_move
from games.cards.engine.rules import STEWART
from games.leaderboards.leagues.models import League
from games.players.models import Player, Token
from games.players.services import save_account
from games.puzzles.models import Puzzle
from games.races.models import Race
from games.races.services import computers, seating
from games.races.services.lifecycle import advance
from games.web.refusals import Conflict
from tests import dailies, make
from tests.positions import ending
from tests.races import racing
from tests.regular import PASSWORD, regular

pytestmark = pytest.mark.django_db

NEW_PASSWORD = {"new_password1": "the curse of Scotland", "new_password2": "the curse of Scotland"}


@pytest.fixture(autouse=True)
def still_clock(time_machine):
    """Neither midnight nor a racer's lease can pass in the middle of a test."""
    time_machine.move_to("2027-03-10T12:00:00Z", tick=False)


@pytest.fixture
def player(client):
    client.force_login(made := regular())
    Player.objects.filter(id=made.id).update(email_confirmed=True)
    return made


def board(client):
    return dailies.board(client)["entries"]


def test_a_new_name_shows_on_the_boards_unless_it_is_taken(client, player):
    assert "taken" in client.post("/account", {"name": player.rival.name.upper()}).text
    client.post("/account", {"name": " Ἑλένη "})
    assert [entry["name"] for entry in board(client)] == ["Ἑλένη"]


def test_changing_the_password_signs_other_devices_out(client, player):
    other = Client()
    other.force_login(player)
    client.post("/account/password", {"old_password": PASSWORD, **NEW_PASSWORD})
    assert client.get("/account").status_code == 200
    assert other.get("/account").status_code == 302


def test_a_reset_link_works_once_revokes_tokens_and_ignores_the_host_that_was_asked(
    player, mailoutbox
):
    visitor = Client()
    visitor.post(
        "/account/reset", {"email": " UNAL@example.org "}, headers={"Host": "evil.example"}
    )
    assert "evil.example" not in mailoutbox[0].body
    [link] = re.findall(r"/account/reset/\S+", mailoutbox[0].body)
    assert player.tokens.exists()
    visitor.post(visitor.get(link).url, NEW_PASSWORD)
    assert not player.tokens.exists()
    player.refresh_from_db()
    assert player.check_password(NEW_PASSWORD["new_password1"])
    assert "has been used" in Client().get(link).text


def test_a_reset_link_that_names_no_possible_player_is_just_a_bad_link(client):
    assert "has been used" in client.get("/account/reset/AA/token").text  # AA is a NUL.


def test_a_guest_is_led_to_their_data_and_deletes_it_with_no_password(client):
    client.force_login(guest := make.guest())
    make.game(ending("stewart", "KD"), guest)
    assert 'href="/account"' in client.get("/").text
    assert len(client.get("/account/export").json()["games"]) == 1
    client.post("/account/delete")
    assert not guest.games.exists()


def test_a_hidden_player_is_named_in_no_race_challenge_or_replay(client, player):
    Player.objects.filter(id=player.id).update(is_hidden=True)
    client.force_login(player.rival)
    race, ghosted = player.rival_seat.race, player.challenge_seat.race
    for path in (
        f"/races/{race.id}",
        f"/races/{race.id}/replays",
        f"/api/v1/races/{race.id}",
        f"/api/v1/races/{ghosted.id}",
        f"/challenges/{ghosted.challenge_id}",
        f"/api/v1/challenges/{ghosted.challenge_id}",
        f"/replays/{ghosted.challenge.game_id}",
    ):
        text = client.get(path).text
        assert "A player" in text, path
        assert "Ünal" not in text, path


def test_a_token_is_shown_once_and_stored_hashed(client, player):
    page = client.post("/account/tokens", {"label": "Two", "password": PASSWORD}, follow=True)
    [token] = re.findall(r'value="([0-9a-f]{48})"', page.text)
    assert token not in client.get("/account").text + str(list(Token.objects.values()))
    program = Client(headers={"Authorization": f"Bearer {token}"})
    answer = program.post("/api/v1/daily/stewart", content_type="application/json")
    assert answer.json()["id"] == player.attempts.get().game_id


@pytest.mark.parametrize("password", ["", "wrong"])
def test_a_borrowed_session_makes_no_token_and_changes_no_address(client, player, password):
    assert client.post("/account/tokens", {"label": "A", "password": password}).status_code == 200
    for email in "thief@example.org", "":
        page = client.post("/account", {"name": "Ünal", "email": email, "password": password})
        assert 'id="id_password_error"' in page.text
    assert player.tokens.count() == 1
    assert Player.objects.get(id=player.id).email == "unal@example.org"


@pytest.mark.parametrize("email", [{}, {"email": " UNAL@example.org "}])
def test_a_new_name_needs_no_password_and_keeps_the_address(client, player, email):
    client.post("/account", {"name": "Ada"} | email)
    assert Player.objects.get(name="Ada").email == "unal@example.org"


def test_only_wrong_passwords_use_up_the_tries_that_all_forms_share(client, player):
    def make_token(password):
        return client.post("/account/tokens", {"label": "A", "password": password}).status_code

    assert [make_token(PASSWORD) for _ in range(11)] == [302] * 11
    assert [make_token("wrong") for _ in range(10)] == [200] * 10
    form = {"name": "Ünal", "email": "", "password": PASSWORD, "old_password": PASSWORD}
    for path in "/account", "/account/password", "/account/delete":
        assert client.post(path, form).status_code == 429


@pytest.mark.parametrize("choice", [{}, {"revoke_tokens": "on"}])
def test_changing_the_password_offers_to_revoke_tokens(client, player, choice):
    assert "Revoke my API tokens" in client.get("/account/password").text
    client.post("/account/password", {"old_password": PASSWORD, **NEW_PASSWORD, **choice})
    is_still_offered = "Revoke my API tokens" in client.get("/account/password").text
    assert player.tokens.exists() == is_still_offered == (not choice)


def test_a_hidden_player_is_told(client, player):
    for is_hidden in False, True:
        Player.objects.filter(id=player.id).update(is_hidden=is_hidden)
        for path in "/account", League.objects.first().get_absolute_url():
            assert ("has hidden you" in client.get(path).text) == is_hidden


def test_nobody_else_can_revoke_a_token(client, player):
    client.force_login(player.rival)
    client.post(f"/account/tokens/{player.tokens.get().id}/revoke")
    assert player.tokens.exists()


def test_the_export_has_every_kind_of_row_and_no_secret(client, player):
    player.known_games.create(variant="steve")
    player.settings.create(name="sound", value="off")
    tournament = player.hosted.create(variant="steve", rounds=1, minutes=5)
    entry = player.entries.create(tournament=tournament)
    entry.results.create(round=tournament.dealt_rounds.create(number=1), seat=1)
    player.puzzle_attempts.create(puzzle=Puzzle.objects.create(cards={}, book={}))
    player.puzzle_ratings.create(variant="steve")
    answer = client.get("/account/export")
    exported = answer.json()
    assert all(exported.values())
    [daily] = [game for game in exported["games"] if game["kind"] == "daily"]
    assert daily["moves"] == [["t1>f", 10_000], ["t1>f", 20_000], ["t2>f", 30_000]]
    for secret in (player.password, player.tokens.get().digest, "KC"):
        assert f'"{secret}"' not in answer.text


def test_every_table_that_names_a_player_has_been_thought_of():
    """A new one belongs in the export and in the deletion, and then here."""
    naming = {
        model.__name__
        for model in apps.get_models()
        if any(field.related_model is Player for field in model._meta.concrete_fields)
    }
    exported = {"Game", "Attempt", "Seat", "Rating", "Membership", "Token", "Feedback"}
    preferences = {"KnownGame", "Setting"}
    exported |= {"Follow", "Block", "Privacy", "DirectChallenge", "Report"}
    exported |= {"Tournament", "Entry", "PuzzleAttempt", "PuzzleRating"}
    exported |= {"Suspect", "TradingPair", "Previewer"}
    passing_or_derived = {
        "Deletion",
        "DeviceLink",
        "Removal",
        "Ticket",
        "Inquiry",
        "Standing",
        *("Summary", "MonthTotal", "BadgeTotal"),
        "LogEntry",
    }
    assert naming == exported | preferences | passing_or_derived


def test_deletion_needs_the_password(client, player):
    assert "not your password" in client.post("/account/delete", {"password": "no"}).text
    assert Player.objects.get(id=player.id).is_active


def test_deletion_erases_a_player_and_leaves_their_rivals_races_whole(client, player):
    racing.start(player.challenge_seat)
    race = f"/api/v1/races/{player.rival_seat.race_id}"
    before = client.get(race).json()["players"]
    client.post("/account/delete", {"password": PASSWORD})

    player.refresh_from_db()
    assert (player.email, player.has_usable_password()) == ("", False)
    assert not any(rows.exists() for rows in (player.tokens, player.attempts, player.feedback_set))
    assert board(client) == []
    assert [league.memberships.get().player for league in League.objects.all()] == [player.rival]
    after = client.get(race).json()["players"]
    assert [(p["rank"], p["score"]) for p in after] == [(p["rank"], p["score"]) for p in before]
    client.force_login(player.rival)
    for seat in (player.rival_seat, player.challenge_seat):
        assert seat.race.seats.count() == 2
        page = client.get(seat.race.get_absolute_url(), follow=True)
        assert page.status_code == 200
        assert "Ünal" not in page.text
    assert Client().post("/signup", {"name": "Ünal", "password": PASSWORD}).status_code == 302


@pytest.mark.parametrize("has_left", [False, True])
def test_deletion_leaves_no_replay_of_a_challenge_that_never_started(client, player, has_left):
    seat = player.challenge_seat
    replay = f"/replays/{seat.race.challenge.game_id}"
    assert Client().get(replay).status_code == 200
    with TestCase.captureOnCommitCallbacks(execute=True):
        if has_left:
            seating.leave(seat, timezone.now())
    with TestCase.captureOnCommitCallbacks(execute=True):
        client.post("/account/delete", {"password": PASSWORD})
    assert Client().get(replay).status_code == 404
    client.force_login(player.rival)
    assert client.get(seat.race.get_absolute_url()).status_code == 410
    assert client.get(seat.game.get_absolute_url(), follow=True).status_code in (200, 410)


def test_deletion_leaves_no_race_that_had_nobody_else_in_it(client, player):
    racing.stock_runs()
    [seat] = racing.start(computers.race_computer(player, STEWART, 3, timezone.now()))
    racing.play(seat, 4)
    advance(seat.race_id, timezone.now())
    assert Client().get(f"/replays/{seat.game_id}").status_code == 200
    client.post("/account/delete", {"password": PASSWORD})
    assert Client().get(f"/replays/{seat.game_id}").status_code == 404


def moderated(player):
    """Leaves their name, or their words, in the admin's log. One entry is about their rival."""
    operator = make.player(is_staff=True, is_superuser=True)
    for row in player, player.attempts.get(), player.feedback_set.get(), player.rival:
        LogEntry.objects.log_actions(operator.id, [row], CHANGE)


def assert_only_the_rival_is_in_the_log(player):
    log = list(LogEntry.objects.values_list("object_repr", flat=True))
    assert len(log) == 4
    assert set(log) - {"Former player", "Deleted"} == {player.rival.name}


def test_deletion_takes_the_name_out_of_the_admins_log(client, player):
    moderated(player)
    client.post("/account/delete", {"password": PASSWORD})
    assert_only_the_rival_is_in_the_log(player)


def test_upgrading_finishes_the_deletions_of_the_first_release(player):
    moderated(player)
    race = player.challenge_seat.race
    recording = race.challenge.game_id
    Race.objects.filter(id=race.id).update(aborted="left", finished_at=timezone.now())
    player.name, player.is_active, player.is_hidden = "Former player x1Y2z3", False, True
    player.set_unusable_password()
    player.save()
    player.attempts.all().delete()
    player.feedback_set.all().delete()

    migration = import_module("games.accounts.migrations.0001_finish_earlier_deletions")
    migration.finish_deletions(MigrationLoader(None).project_state().apps, None)
    assert_only_the_rival_is_in_the_log(player)
    assert not player.games.filter(id=recording).exists()
    assert player.rival_seat.race.seats.count() == 2


def test_the_operator_can_hide_and_rename_a_player(client, player):
    client.force_login(make.player(is_staff=True, is_superuser=True))
    players = "/admin/players/player/"
    client.post(f"{players}{player.id}/change/", {"name": "Politer", "is_active": "on"})
    assert [entry["name"] for entry in board(client)] == ["Politer"]
    client.post(players, {"action": "hide", "_selected_action": player.id})
    assert board(client) == []


@pytest.mark.parametrize("change", ["name", "password", "reset", "sign-up", "admin"])
def test_a_change_keeps_what_another_request_has_just_stored(client, monkeypatch, change):
    player = make.player(is_guest=change == "sign-up", is_staff=True, is_superuser=True)
    player.set_password(PASSWORD)
    player.save()
    client.force_login(player)
    link = f"/account/reset/{b64(player.id.encode())}/{default_token_generator.make_token(player)}"
    path, form = {
        "name": ("/account", {"name": "Ada"}),
        "password": ("/account/password", {"old_password": PASSWORD, **NEW_PASSWORD}),
        "reset": (client.get(link).url, NEW_PASSWORD),
        "sign-up": ("/signup", {"name": "Ada", "password": PASSWORD}),
        "admin": (f"/admin/players/player/{player.id}/change/", {"name": "Ada", "is_active": "on"}),
    }[change]

    def save_just_after_hiding(self, save=Player.save, **options):
        monkeypatch.undo()
        Player.objects.update(is_hidden=True)
        save(self, **options)

    monkeypatch.setattr(Player, "save", save_just_after_hiding)
    assert client.post(path, form).status_code == 302
    stored = Player.objects.get()
    assert stored.name_key == "ada" or stored.check_password(NEW_PASSWORD["new_password1"])
    assert stored.is_hidden


@pytest.mark.parametrize(
    "erase", [Player.delete, lambda player: delete_account(player, timezone.now())]
)
def test_a_change_that_was_under_way_does_not_bring_back_a_deleted_player(erase):
    player = make.player("Ada")
    erase(Player.objects.get())
    with pytest.raises(Conflict):
        save_account(player)
    assert not Player.objects.filter(name="Ada").exists()


def test_only_old_guests_who_never_moved_are_cleaned_up():
    idle, mover, racer, host = (make.guest() for _ in range(4))
    account, position = make.player(), ending("stewart", "KD", "QD")
    make.game(position, idle)
    make.moves(make.game(position, mover), [parse_move("t2>f")])
    racing.stock(2)
    racing.start(*racing.room(account, racer))
    racing.room(host, size=2)
    follower = make.guest()
    follower.follows.create(other=account)
    assert remove_idle_guests(timezone.now() + timedelta(days=6)) == 0
    assert remove_idle_guests(timezone.now() + timedelta(days=8)) == 2
    assert set(Player.objects.all()) == {mover, racer, follower, account}


def test_a_guest_who_comes_back_during_the_clean_up_stays(monkeypatch):
    game = make.game(ending("stewart", "KD", "QD"), make.guest())

    def just_after_a_move():
        monkeypatch.undo()
        make.moves(game, [parse_move("t2>f")])
        return transaction.atomic()

    monkeypatch.setattr(transaction, "atomic", just_after_a_move)
    remove_idle_guests(timezone.now() + timedelta(days=8))
    assert Player.objects.exists()

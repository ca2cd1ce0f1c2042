import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator as tokens
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode as b64

from games.play.models import Game
from games.players.models import Player
from games.players.services import new_guest
from tests import make

pytestmark = pytest.mark.django_db

PASSWORD = "nine of diamonds"


@pytest.fixture
def account():
    player = make.player("Ünal")
    player.set_password(PASSWORD)
    player.save()
    return player


def play_as_guest(client):
    client.post("/practice", {"variant": "stewart", "shuffle": "plain"})
    return Game.objects.get()


def test_viewing_pages_stores_nothing(client):
    for path in ("/", "/signup", "/signin"):
        assert client.get(path).status_code == 200
    assert not Player.objects.exists()
    assert not Session.objects.exists()


def test_a_visitor_plays_as_a_guest_with_no_form(client):
    game = play_as_guest(client)
    assert game.player.is_guest
    assert client.get(game.get_absolute_url()).status_code == 200


def test_signing_up_keeps_a_guests_games(client):
    game = play_as_guest(client)
    client.post("/signup", {"name": "  新 手 ", "password": PASSWORD})
    game.refresh_from_db()
    assert (game.player.name, game.player.is_guest) == ("新 手", False)
    assert client.get(game.get_absolute_url()).status_code == 200


def test_signing_in_keeps_a_guests_games(client, account):
    game = play_as_guest(client)
    client.post("/signin", {"username": " üNAL ", "password": PASSWORD})
    assert Game.objects.get().player == Player.objects.get() == account
    assert client.get(game.get_absolute_url()).status_code == 200


def test_after_signing_out_a_game_is_out_of_reach(client):
    game = play_as_guest(client)
    client.post("/signout")
    assert client.get(game.get_absolute_url()).status_code == 404


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ÜNAL", "taken"),
        ("U\N{COMBINING DIAERESIS}nal", "taken"),
        ("Ün\N{ZERO WIDTH JOINER}al", "taken"),
        ("Ünal \N{ZERO WIDTH JOINER}", "taken"),
        ("U\N{ZERO WIDTH JOINER}\N{COMBINING DIAERESIS}nal", "taken"),
        ("Ünal\N{VARIATION SELECTOR-16}", "taken"),
        ("Ünal\N{BRAILLE PATTERN BLANK}", "taken"),
        ("\N{HANGUL FILLER}", "at least one letter"),
        ("a\N{RIGHT-TO-LEFT OVERRIDE}b", "invisible"),
        (" a  PLAYER ", "as a label"),
        ("A play\N{ZERO WIDTH JOINER}er", "as a label"),
        ("You", "as a label"),
        ("Ann (you)", "as a label"),
        ("Ünal (recording)", "as a label"),
        ("Computer pacer (fast)", "as a label"),
        ("Former player 12", "as a label"),
        ("...", "at least one letter"),
        ("x" * 31, "at most 30"),
        ("ﷺ" * 5, "at most 30"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(client, account, name, cause):
    assert cause in client.post("/signup", {"name": name, "password": PASSWORD}).text
    assert Player.objects.count() == 1


@pytest.mark.parametrize("name", ["A player of games", "Young", "Computer Joe"])
def test_a_name_may_resemble_a_label(client, name):
    assert client.post("/signup", {"name": name, "password": PASSWORD}).status_code == 302


def test_an_account_that_is_already_named_as_a_label_can_still_be_saved(client):
    client.force_login(make.player("A player"))
    assert client.post("/account", {"name": "A player"}).status_code == 302


def test_a_name_stays_text(client):
    client.post("/signup", {"name": "<b>Al</b>", "password": PASSWORD})
    page = client.get("/account")
    assert "&lt;b&gt;Al" in page.text
    assert "<b>Al" not in page.text


def test_signing_in_does_not_lead_to_another_site(client, account):
    form = {"username": "Ünal", "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert client.post("/signin", form).url == "/"


def test_guessing_is_throttled_without_locking_out_the_owner(client, account, time_machine):
    time_machine.move_to("2027-01-01 00:00:01+00:00", tick=False)
    guess = {"username": "ünal", "password": "wrong"}
    statuses = [client.post("/signin", guess).status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    right = guess | {"password": PASSWORD}
    assert client.post("/signin", right).status_code == 429
    assert client.post("/signin", right, REMOTE_ADDR="127.0.0.2").status_code == 302
    time_machine.shift(600)
    assert client.post("/signin", right).status_code == 302


@pytest.mark.parametrize("known_by", ["signing in", "signing out", "a reset"])
def test_a_strangers_guesses_do_not_lock_out_a_known_device(account, time_machine, known_by):
    time_machine.move_to("2027-01-01 00:00:01+00:00", tick=False)
    owner, stranger, right = Client(), Client(), {"username": "Ünal", "password": PASSWORD}
    if known_by == "signing in":
        owner.post("/signin", right)
        del owner.cookies[settings.SESSION_COOKIE_NAME]
    elif known_by == "signing out":
        owner.force_login(account)
        owner.post("/signout")
    else:
        link = f"/account/reset/{b64(account.id.encode())}/{tokens.make_token(account)}"
        owner.post(owner.get(link).url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    stranger.post("/signup", {"name": "Stranger", "password": PASSWORD})  # Known, but not to Ünal.
    for guess in range(100):
        stranger.post("/signin", right | {"password": "no"}, REMOTE_ADDR=f"127.0.0.{guess // 10}")
    assert stranger.post("/signin", right, REMOTE_ADDR="127.0.0.99").status_code == 429
    assert owner.post("/signin", right).status_code == 302
    guesses = [owner.post("/signin", right | {"password": "no"}).status_code for _ in range(10)]
    assert guesses == [200] * 9 + [429]


@pytest.mark.slow
@pytest.mark.sqlite
def test_a_school_of_300_behind_one_address_can_all_play_sign_up_and_sign_in(client, time_machine):
    time_machine.move_to("2027-01-01 00:00:01+00:00", tick=False)
    for pupil in range(300):
        form = {"name": f"Pupil {pupil}", "username": f"Pupil {pupil}", "password": PASSWORD}
        for _device in "phone", "computer":
            new_guest("127.0.0.1")
        for path in "/signup", "/signin":
            client.cookies.clear()
            assert client.post(path, form).status_code == 302
    assert Player.objects.filter(is_guest=False).count() == 300


@pytest.mark.parametrize("path", ["/signin", "/signup"])
def test_any_word_may_follow_as_the_next_page(client, account, path):
    form = {"username": "Ünal", "name": "Ann", "password": PASSWORD, "next": "races"}
    assert client.post(path, form).url == "races"


def test_signing_in_leads_back_to_the_page_that_was_open(client):
    assert 'href="/signin?next=/games/mine"' in client.get("/games/mine").text
    for page in client.get("/signup"), client.post("/races/gone/join"):
        assert "/signin?next" not in page.text


def test_a_guest_who_keeps_playing_is_never_forgotten(client, time_machine):
    game = play_as_guest(client)
    for _ in range(2):
        time_machine.move_to(timezone.now() + timedelta(days=300))
        client.post("/practice", {"variant": "stewart", "shuffle": "plain"})
    assert Player.objects.get() == game.player


@pytest.mark.parametrize("path", ["/signin", "/signup", "/feedback"])
def test_no_label_ends_in_a_colon(client, path):
    page = client.get(path).text
    assert "</label>" in page
    assert ":</label>" not in page


def test_an_account_that_is_signed_in_cannot_sign_up_again(client, account):
    client.force_login(account)
    page = client.post("/signup", {"name": "Second", "password": PASSWORD}, follow=True)
    assert list(Player.objects.all()) == [account]
    assert "sign out first" in page.text
    assert client.get("/signup").url == "/account"


def test_a_cookie_alone_does_not_make_an_account_a_bot(client, account):
    client.force_login(account)
    assert client.post("/api/v1/me/bot").status_code == 403
    assert not Player.objects.get().is_bot


def test_a_new_guest_and_their_session_are_each_written_once(client, django_assert_max_num_queries):
    with django_assert_max_num_queries(30) as queries:
        client.post("/name", {"guest_name": ""})
    writes = [query["sql"].split()[:3] for query in queries if query["sql"][:6] != "SELECT"]
    assert [words for words in writes if re.search("player|session", str(words))] == [
        ["INSERT", "INTO", '"players_player"'],
        ["INSERT", "INTO", '"django_session"'],
    ]


@pytest.mark.parametrize("path", ["/signin", "/signup", "/name"])
def test_each_form_leads_on_to_the_page_in_its_address(client, account, path):
    form = {"username": "Ünal", "name": "Ada", "password": PASSWORD}
    assert client.post(f"{path}?next=/races", form).url == "/races"

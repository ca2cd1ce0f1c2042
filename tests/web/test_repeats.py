import re
import socket
import sys
from base64 import urlsafe_b64decode
from copy import deepcopy
from functools import partial
from urllib.parse import urlencode

import httpx
import pytest
from django.conf import settings
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.cards.engine.rules import STEWART
from games.leaderboards.leagues.services import found
from games.pages.models import Feedback
from games.players.models import Player
from games.races.models import Race
from games.web import repeats
from games.web.models import Submission
from tests import make
from tests.races import racing
from tests.regular import PASSWORD
from tests.servers import eventually
from tests.threads import together

pytestmark = pytest.mark.django_db

SIGN_UP = {"name": "Ada", "password": PASSWORD}


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True)


def form_from(client, **fields):
    """The fields, as a page that has just been drawn would send them."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/feedback").text)
    return {"csrfmiddlewaretoken": token[1], "visit": "1"} | fields


def send_twice(client, path, form, first_answer_arrives=False):
    before = deepcopy(client.cookies)
    first = client.post(path, form)
    if not first_answer_arrives:
        client.cookies = before
    second = client.post(path, form)
    assert second.status_code == first.status_code == 302
    assert second.url == first.url


@pytest.mark.parametrize("first_answer_arrives", [False, True])
class TestSentTwice:
    def test_sign_up_leaves_the_visitor_signed_in(self, client, first_answer_arrives):
        client.force_login(make.guest())
        send_twice(client, "/signup", form_from(client, **SIGN_UP), first_answer_arrives)
        assert "Ada</bdi>" in client.get("/account").text
        assert client.cookies[settings.SESSION_COOKIE_NAME]["httponly"]

    def test_race_a_friend_opens_one_race(self, client, first_answer_arrives):
        send_twice(client, "/races/new", form_from(client, variant="steve"), first_answer_arrives)
        assert Race.objects.get().seats.get().player_id == client.session["_auth_user_id"]

    def test_joining_a_league_adds_one_member(self, client, first_answer_arrives):
        league = found(make.player(), "Ours", STEWART)
        link = f"/leagues/join/{league.invitation}"
        send_twice(client, link, form_from(client), first_answer_arrives)
        assert "2 members" in client.get(league.get_absolute_url()).text

    def test_feedback_is_stored_and_thanked_for_once(self, client, first_answer_arrives):
        send_twice(client, "/feedback", form_from(client, message="Hi"), first_answer_arrives)
        assert Feedback.objects.count() == client.get("/").text.count("Thank you") == 1


def test_other_words_another_visit_or_another_page_is_no_repeat(client):
    form = form_from(client, message="Hi")
    others = form | {"message": "Ho"}, form | {"visit": "2"}, form_from(client, message="Hi")
    for each in form, *others:
        client.post("/feedback", each)
    assert Feedback.objects.count() == 4


def test_a_program_that_sends_the_cookie_as_its_token_means_each_request(client):
    form = form_from(client, message="Hi")
    for _ in range(2):
        client.post("/feedback", form | {"csrfmiddlewaretoken": client.cookies["csrftoken"].value})
    assert Feedback.objects.count() == 2


@pytest.mark.parametrize(("has_script", "stored"), [(True, 1), (False, 2)])
def test_a_press_a_minute_later_is_a_repeat_only_if_the_script_says_so(
    client, time_machine, has_script, stored
):
    time_machine.move_to(timezone.now(), tick=False)
    form = form_from(client, message="Hi")
    if not has_script:
        del form["visit"]
    send_twice(client, "/feedback", form)
    time_machine.shift(60)
    client.post("/feedback", form)
    assert Feedback.objects.count() == stored
    repeats.forget_old_submissions(timezone.now() + repeats.KEPT)
    assert not Submission.objects.exists()


def test_a_refused_form_can_be_sent_again(client):
    rival, form = make.player("Ada"), form_from(client, **SIGN_UP)
    assert "taken" in client.post("/signup", form).text
    rival.delete()
    assert client.post("/signup", form).status_code == 302


def test_another_browser_is_not_given_the_answer(client):
    form, other = form_from(client, **SIGN_UP), Client(enforce_csrf_checks=True)
    client.post("/signup", form)
    form_from(other)
    assert other.post("/signup", form).status_code == 403
    assert settings.SESSION_COOKIE_NAME not in other.cookies


def test_no_secret_is_stored_in_the_clear(client):
    client.post("/signup", form_from(client, **SIGN_UP))
    rows = Submission.objects.all()
    stored = str([(row.key, row.answer, urlsafe_b64decode(row.answer)) for row in rows])
    assert rows
    for secret in (
        PASSWORD,
        client.cookies[settings.SESSION_COOKIE_NAME].value,
        client.cookies["csrftoken"].value,
    ):
        assert secret not in stored


def test_a_form_costs_two_more_queries(client):
    form = form_from(client, message="Hi")
    with CaptureQueriesContext(connection) as queries:
        client.post("/feedback", form)
    assert sum("web_submission" in query["sql"] for query in queries) == 2


def test_a_form_whose_process_died_is_waited_for_and_then_run(client, monkeypatch, time_machine):
    form = form_from(client, message="Hi")
    monkeypatch.setattr(Feedback, "save", lambda _: sys.exit())
    with pytest.raises(SystemExit):
        client.post("/feedback", form)
    monkeypatch.undo()
    monkeypatch.setattr(repeats, "WAIT_SECONDS", 0)
    assert client.post("/feedback", form).status_code == 503
    time_machine.move_to(timezone.now() + repeats.ABANDONED_AFTER)
    client.post("/feedback", form)
    assert Feedback.objects.count() == 1


def test_an_outage_is_a_page_that_retries_only_what_was_being_read(client):
    def fail(*_):
        raise OperationalError("away")

    client.force_login(make.player())
    form = form_from(client, message="Hi")
    with connection.execute_wrapper(fail):
        read, api = client.get("/"), client.get("/api/v1/leagues")
        sent = client.post("/feedback", form)
    assert read.status_code == sent.status_code == api.status_code == 503
    assert ("by itself" in read.text, read["Refresh"]) == (True, "2")
    assert ("Send it again" in sent.text, "Refresh" in sent) == (True, False)
    assert "not answering" in api.json()["detail"]


def test_joins_sent_at_once_to_two_processes_make_one_guest_with_one_seat(site, serve):
    racing.stock()
    [host] = racing.room(make.player(), size=2)
    with serve() as second_process, httpx.Client(base_url=site.url) as browser:
        form, path = form_from(browser), f"/races/{host.race_id}/join"
        post = partial(httpx.post, data=form, cookies=dict(browser.cookies), timeout=30)
        answers = together(*(partial(post, each.url + path) for each in [site, second_process] * 2))
    assert [answer.status_code for answer in answers] == [302] * 4
    [session] = {answer.cookies[settings.SESSION_COOKIE_NAME] for answer in answers}
    seat = Player.objects.get(is_guest=True).seats.get()
    table = httpx.get(
        site.url + seat.game.get_absolute_url(), cookies={settings.SESSION_COOKIE_NAME: session}
    )
    assert table.status_code == 200


def test_a_form_whose_browser_hangs_up_is_finished_for_its_repeat(site):
    with httpx.Client(base_url=site.url, timeout=30) as browser:
        form = form_from(browser, **SIGN_UP)
        body = urlencode(form)
        with socket.create_connection(("127.0.0.1", site.port)) as first:
            first.sendall(
                f"POST /signup HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n"
                f"Cookie: csrftoken={browser.cookies['csrftoken']}\r\n"
                f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode()
            )
            eventually(Submission.objects.exists)  # Now it is hashing the password.
        assert browser.post("/signup", data=form).status_code == 302
        assert "Ada</bdi>" in browser.get("/account").text

"""A new address is confirmed by mail, which a real SMTP server receives over TLS."""

import re
import ssl
from contextlib import contextmanager
from datetime import timedelta
from email import message_from_bytes, policy

import httpx
import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.test import Client
from django.utils import timezone

from games.players.models import Player
from tests import make
from tests.regular import PASSWORD
from tests.servers import free_port

pytestmark = pytest.mark.django_db

OLD, NEW = "old@example.org", "new@example.org"
CHANGE = {"name": "Ünal", "email": NEW, "password": PASSWORD}


@pytest.fixture
def player(client, settings):
    settings.SENDS_MAIL = True
    made = make.player("Ünal", email=OLD, email_confirmed=True)
    made.set_password(PASSWORD)
    made.save()
    client.force_login(made)
    return made


def stored():
    return Player.objects.get().email


def link_in(text):
    return re.search(r"\S*/account/\S+", text)[0]


def test_a_new_address_counts_only_once_its_link_is_confirmed(client, player, mailoutbox):
    assert f"sent to {NEW}" in client.post("/account", CHANGE, follow=True).text
    client.post("/account/reset", {"email": NEW})
    [mail] = mailoutbox
    link, phone = link_in(mail.body), Client()
    assert NEW in phone.get(link).text
    assert (mail.to, stored()) == ([NEW], OLD)
    phone.post(link)
    assert stored() == NEW
    assert "_auth_user_id" not in phone.session
    assert "has been used" in phone.get(link).text


@pytest.mark.parametrize("cause", ["age", "a new password", "another address", "a wrong letter"])
def test_a_link_stops_working(client, player, mailoutbox, time_machine, cause):
    client.post("/account", CHANGE)
    link = link_in(mailoutbox[0].body)
    if cause == "age":
        time_machine.move_to(timezone.now() + timedelta(days=3, seconds=5))
    elif cause == "a new password":
        player.set_password("the curse of Scotland")
        player.save()
    elif cause == "another address":
        client.post("/account", CHANGE | {"email": ""})
    else:
        link += "x"
    assert client.post(link).status_code == 404
    assert stored() != NEW


def test_nobody_is_sent_more_than_three_links_an_hour(client, player, mailoutbox, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    assert [client.post("/account", CHANGE).status_code for _ in range(4)] == [302] * 3 + [429]
    assert len(mailoutbox) == 3


def test_a_site_with_no_mail_takes_the_address_on_the_password_alone(client, player, settings):
    settings.SENDS_MAIL = False
    assert "sends no e-mail" in client.post("/account", CHANGE, follow=True).text
    assert stored() == NEW


def test_a_mail_server_that_is_down_is_reported_on_the_form(client, player, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    page = client.post("/account", CHANGE | {"name": "Ada"}).text
    assert ("No mail could be sent" in page, NEW in page, stored()) == (True, True, OLD)
    assert Player.objects.get().name == "Ünal"


def resets_sent(mailoutbox):
    mailoutbox.clear()
    Client().post("/account/reset", {"email": NEW})
    return len(mailoutbox)


def test_an_address_from_signing_up_gets_no_reset_until_confirmed(client, settings, mailoutbox):
    settings.SENDS_MAIL = True
    assert "open the link" in client.post("/signup", CHANGE, follow=True).text
    link = link_in(mailoutbox[0].body)
    assert resets_sent(mailoutbox) == 0
    client.post(link)
    assert resets_sent(mailoutbox) == 1
    assert client.post(link).status_code == 404


def test_an_address_given_while_the_site_sent_no_mail_is_confirmed_later(
    client, player, settings, mailoutbox
):
    settings.SENDS_MAIL = False
    client.post("/account", CHANGE)
    settings.SENDS_MAIL = True
    assert resets_sent(mailoutbox) == 0
    assert "Send me a link" in client.get("/account").text
    client.post("/account/email")
    client.post(link_in(mailoutbox[0].body))
    assert resets_sent(mailoutbox) == 1
    assert "Send me a link" not in client.get("/account").text


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        assert server.transport.get_extra_info("ssl_object")
        assert session.authenticated
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def mail_server(scheme, authority_file):
    """Yields the site's variables for it, and what it has received."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(authority_file)
    inbox, port = Inbox(), free_port()
    controller = Controller(
        inbox,
        "127.0.0.1",
        port,
        server_hostname="localhost",
        authenticator=lambda *given: AuthResult(success=given[-1] == (b"site", b"s3cret")),
        auth_require_tls=False,  # It recognises only STARTTLS, so the inbox checks instead.
        **{"ssl_context" if scheme == "smtps" else "tls_context": context},
    )
    controller.start()
    try:
        url = f"{scheme}://site:s3cret@127.0.0.1:{port}"
        yield {"EMAIL_URL": url, "SSL_CERT_FILE": str(authority_file)}, inbox
    finally:
        controller.stop()


@pytest.mark.sqlite
@pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_real_mail_confirms_an_address_and_resets_a_password(
    transactional_db, client, player, serve, settings, tmp_path, scheme
):
    with mail_server(scheme, tmp_path / "authority.pem") as (variables, inbox):
        site = serve(**variables)
        site.options["env"]["SOLITAIRE_URL"] = site.url
        session = settings.SESSION_COOKIE_NAME
        cookies = {session: client.cookies[session].value, settings.CSRF_COOKIE_NAME: "a" * 32}
        options = {"cookies": cookies, "headers": {"X-CSRFToken": "a" * 32}, "timeout": 60}
        with site, httpx.Client(base_url=site.url, follow_redirects=True, **options) as browser:
            browser.post("/account", data=CHANGE)
            browser.post(link_in(inbox[0].get_content()))
            browser.post("/account/reset", data={"email": NEW})
            assert "Set password" in browser.get(link_in(inbox[1].get_content())).text
    for mail in inbox:
        assert (mail["To"], "Ünal" in mail.get_content()) == (NEW, True)

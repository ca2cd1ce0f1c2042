import runpy

import pytest
from django.core import signing
from django.core.exceptions import ImproperlyConfigured
from redis.asyncio.connection import parse_url

from tests.servers import ROOT

SITE = {"SOLITAIRE_URL": "https://example.org"}


@pytest.fixture
def read(monkeypatch, tmp_path):
    """The settings that these variables give."""

    def read(**variables):
        for name, value in ({"SOLITAIRE_DATA_DIR": str(tmp_path)} | variables).items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(ROOT / "solitaire_site/settings.py"))

    return read


def test_a_value_that_starts_with_a_dollar_is_taken_as_it_is(read):
    found = read(SECRET_KEY="$HOME", EMAIL_FROM="$ave@example.org")
    assert (found["SECRET_KEY"], found["DEFAULT_FROM_EMAIL"]) == ("$HOME", "$ave@example.org")
    assert not found["SECRET_IS_GENERATED"]


def test_sessions_from_when_such_a_key_was_ignored_still_open(read):
    session = signing.dumps("guest", key=read(SECRET_KEY="")["SECRET_KEY"])
    found = read(SECRET_KEY="$k3y")
    assert found["SECRET_KEY"] == "$k3y"
    assert signing.loads(session, "$k3y", fallback_keys=found["SECRET_KEY_FALLBACKS"]) == "guest"
    assert "SECRET_KEY_FALLBACKS" not in read(SECRET_KEY="a key that replaces it")


@pytest.mark.parametrize(
    ("typed", "password"),
    [(each, each) for each in ["a/b+c=", "a#b", "12/34", "a?b", "p@ss:w", "[a]", "50%", "é $x"]]
    + [("a%2Fb%23", "a/b#")],
)
def test_a_password_may_hold_any_character_in_every_url(read, typed, password):
    found = read(
        DATABASE_URL=f" Postgres://me:{typed}@db:5433/cards?sslmode=require\r\n",
        REDIS_URL=f"REDIS://:{typed}@cache:6380/1",
        EMAIL_URL=f"smtps://me@example.org:{typed}@mail:465",
        **SITE,
    )
    database = {"PASSWORD": password, "HOST": "db", "PORT": 5433, "NAME": "cards"}
    assert database.items() <= found["DATABASES"]["default"].items()
    assert found["DATABASES"]["default"]["OPTIONS"]["sslmode"] == "require"
    redis = found["REDIS_URL"]
    assert parse_url(redis) == {"password": password, "host": "cache", "port": 6380, "db": 1}
    mail = [found[f"EMAIL_HOST{part}"] for part in ("", "_USER", "_PASSWORD")]
    assert mail == ["mail", "me@example.org", password]


def test_several_hosts_and_an_at_sign_in_the_query_are_left_alone(read):
    database = read(DATABASE_URL="postgres://a:1,b:2/cards?user=me@a")["DATABASES"]["default"]
    assert (database["HOST"], database["OPTIONS"]["user"]) == ("a,b", "me@a")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://me:hunter2/cards"),
        ("DATABASE_URL", "postgres://me:hunter2?a=b@db/cards"),
        ("DATABASE_URL", "postgres://me:hunter2@db"),
        ("DATABASE_URL", "sqlite://cards.db"),
        ("DATABASE_URL", "$OTHER"),
        ("REDIS_URL", "redis://:hunter2@cache:99999"),
        ("REDIS_URL", "redis://:hunter2@[::1"),
        ("EMAIL_URL", "me:hunter2@mail"),
        ("EMAIL_URL", "smtp://me:hunter2@mail:port"),
        ("EMAIL_URL", "smtp://me:hunter2@"),
        ("EMAIL_FROM", "Solitaire"),
        ("SOLITAIRE_URL", "https://"),
        ("SOLITAIRE_URL", "https://example.org/solitaire"),
        ("SOLITAIRE_URL", "https://me:hunter2@example.org"),
        ("SOLITAIRE_LOG_LEVEL", "loud"),
        ("SOLITAIRE_PROXY", "$on"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_its_password_is_not_shown(read, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} ") as refusal:
        read(**SITE | {name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "security"),
    [
        ("smtps://mail:465", ["SSL"]),
        ("smtps://mail", ["SSL"]),
        ("smtps://mail:2465", ["SSL"]),
        ("smtp+ssl://mail:465", ["SSL"]),
        ("smtp+tls://mail:465", ["SSL"]),
        ("smtps://mail:587", ["TLS"]),
        ("smtp+tls://mail:587", ["TLS"]),
        ("smtp://mail:25", []),
    ],
)
def test_mail_is_encrypted_as_its_port_expects(read, url, security):
    found = read(EMAIL_URL=url, **SITE)
    assert [kind for kind in ("SSL", "TLS") if found.get(f"EMAIL_USE_{kind}")] == security


@pytest.mark.parametrize(
    ("url", "host"),
    [
        (" HTTPS://Example.org/ ", "example.org"),
        ("http://[fd00::1]:8000", "[fd00::1]"),
        ("https://kärtchen.example", "xn--krtchen-5wa.example"),
    ],
)
def test_the_public_host_is_allowed_as_browsers_send_it(read, url, host):
    assert read(SOLITAIRE_URL=url)["ALLOWED_HOSTS"] == [host]

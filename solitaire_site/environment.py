"""Reads the variables. A complaint names its variable, and never quotes one with a password."""

import os
import re
from typing import Any
from urllib.parse import quote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

# From the user name's colon to the last @ that is not in the query.
_PASSWORD = re.compile(r"^([^:/?#]*:)((?:(?!\?\w+=).)*)@")
_TLS_PORT = 465
_STARTTLS_PORTS = (25, 587, 2525, 2587)


def text(name: str, default: str = "") -> str:
    """A variable without stray spaces. An empty one counts as unset."""
    return os.environ.get(name, "").strip() or default


def choice(name: str, default: str, *others: str) -> str:
    if (value := text(name, default).lower()) not in (choices := (default, *others)):
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {value!r}.")
    return value


def url(name: str, *schemes: str) -> str:
    """A URL that can be parsed, or "". Its password may be typed as it is, or percent-encoded."""
    if not (value := text(name)):
        return ""
    scheme, separator, rest = value.partition("://")
    if not separator or scheme.lower() not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(schemes)}, then ://.")
    rest = _PASSWORD.sub(lambda found: f"{found[1]}{quote(found[2], safe='%')}@", rest)
    value = f"{scheme.lower()}://{rest}"
    try:
        for host in urlsplit(value).netloc.rpartition("@")[2].split(","):
            urlsplit(f"//{host}").port  # noqa: B018 (reading it checks it)
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} has a host or port that cannot be read. Write it as "
            f"{scheme.lower()}://user:password@host:port, and a ? in the password as %3F."
        ) from None
    return value


def site_url() -> str:
    """As a browser would write it, with no closing slash."""
    if not (value := url("SOLITAIRE_URL", "https", "http").lower().rstrip("/")):
        return ""
    parts = urlsplit(value)
    if not re.fullmatch(r"https?://([\w-]{1,63}(\.[\w-]{1,63})*|\[[\da-f:]+\])(:\d+)?", value):
        raise ImproperlyConfigured(
            "SOLITAIRE_URL must be a host with no path, as in https://solitaire.example.org."
        )
    return f"{parts.scheme}://{parts.netloc.encode('idna').decode()}"


def database() -> dict[str, Any] | None:
    if not (value := url("DATABASE_URL", "postgres", "postgresql", "sqlite")):
        return None
    if not urlsplit(value).path.strip("/") and "service=" not in value:
        raise ImproperlyConfigured(
            "DATABASE_URL must end in a database, as in postgres://host/name or sqlite:///file."
        )
    return dict(Env.db_url_config(value))


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings."""
    value = url("EMAIL_URL", *Env.EMAIL_SCHEMES) or "dummymail://"
    parts, config = urlsplit(value), dict(Env.email_url_config(value))
    if parts.scheme.startswith("smtp") and not parts.hostname:
        raise ImproperlyConfigured("EMAIL_URL must name a host, as in smtps://user:password@host.")
    # The library takes smtps for STARTTLS, which is right only on the ports that are kept for it.
    if parts.port == _TLS_PORT or (parts.scheme == "smtps" and parts.port not in _STARTTLS_PORTS):
        config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return config


def sender(default: str) -> str:
    if "@" not in (value := text("EMAIL_FROM", default)):
        raise ImproperlyConfigured(f"EMAIL_FROM must be an e-mail address, not {value!r}.")
    return value

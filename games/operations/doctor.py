"""Checks of a running site. Each returns what it found, or raises a Fault that says what to do."""

import secrets
import shutil
import ssl
from base64 import b64encode
from contextlib import closing
from datetime import datetime, timedelta
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from django.conf import settings
from django.core import mail
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F
from redis import Redis, RedisError

from games.accounts.emails import cause_of
from games.cards.engine.rules import VARIANTS
from games.live.models import Server
from games.operations.health import WORKER_HEARTBEAT_SECONDS, missing
from games.operations.models import WorkerHeartbeat

TIMEOUT_SECONDS = 10
SILENT_FOR = timedelta(seconds=3 * WORKER_HEARTBEAT_SECONDS)
LEAST_FREE_BYTES = 500 * 10**6
PUBLIC_SOCKET = "/ws/v1/boards/longest"  # It needs no player, so opening it stores nothing.


class Fault(Exception):
    def __init__(self, found: str, remedy: str) -> None:
        super().__init__(found)
        self.remedy = remedy


class Unused(Exception):
    """The site does without this part."""


def check_database() -> str:
    name = f"{connection.display_name} at {connection.settings_dict['NAME']}"
    try:
        executor = MigrationExecutor(connection)
        if not executor.loader.applied_migrations:
            raise Fault(
                f"There is no site in {name}.",
                "Use the server's SOLITAIRE_DATA_DIR and DATABASE_URL, or run `solitaire serve`.",
            )
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise Fault(f"{name} is of an earlier release.", "Restart the site to upgrade it.")
        WorkerHeartbeat.objects.update(at=F("at"))  # A write that changes nothing.
    except DatabaseError as error:
        raise Fault(
            f"Cannot use {name}: {' '.join(str(error).split())}",
            "Start PostgreSQL, and check DATABASE_URL."
            if connection.vendor == "postgresql"
            else "Check that this user can write the file and its folder, and that no process is "
            "frozen. If the file is damaged, restore a backup into a new folder.",
        ) from None
    return f"{name} is up to date, and can be written."


def check_server(now: datetime) -> str:
    running = Server.objects.filter(beat_at__gt=now - timedelta(seconds=TIMEOUT_SECONDS))
    if not (count := running.count()):
        raise Fault("No server is running on this database.", "Start `solitaire serve`.")
    return f"{count} running."


def check_worker(now: datetime) -> str:
    if not WorkerHeartbeat.objects.filter(at__gt=now - SILENT_FOR).exists():
        raise Fault(
            "No worker has been heard from in the last minute, so no hints or deals are made.",
            "Start `solitaire worker`, or serve without --no-worker. If it runs, read its log.",
        )
    if waiting := missing(now, VARIANTS.values()):
        return f"Running, with {len(waiting)} things still to prepare, such as {waiting[0]}."
    return "Running, and every game can be started."


def check_redis() -> str:
    if not settings.REDIS_URL:
        raise Unused("REDIS_URL is not set. Only a site of several servers needs it.")
    timeouts = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
    try:
        with Redis.from_url(settings.REDIS_URL, **timeouts) as client:
            client.ping()
    except RedisError as error:
        raise Fault(
            f"Cannot use Redis: {error}",
            "Start it, and check REDIS_URL. Until then, rivals on another server are seen late.",
        ) from None
    return "It answers."


def check_mail(to: str = "") -> str:
    if not settings.SENDS_MAIL:
        raise Unused("EMAIL_URL is not set. The admin can give a player a reset link instead.")
    try:
        with mail.get_connection() as server:
            if to:
                subject, body = "A test from Solitaire", "The site can send mail."
                mail.send_mail(subject, body, None, [to], connection=server)
    except (OSError, ValueError) as error:
        raise Fault(
            f"Cannot send mail: {cause_of(error)}",
            "Check the host, port and password in EMAIL_URL, and that EMAIL_FROM may send there.",
        ) from None
    if to:
        return f"The server took a message for {to}. Check that it arrives."
    return "The server lets the site in. To send a test, give --mail-to ADDRESS."


def check_disk() -> str:
    free = shutil.disk_usage(settings.DATA_DIR).free
    found = f"{free / 10**9:.1f} GB is free in {settings.DATA_DIR}."
    if free < LEAST_FREE_BYTES:
        raise Fault(found, "Make room: on a full disk no move is stored. Move old backups off it.")
    return found


def _status(url: str, path: str, headers: dict[str, str]) -> int:
    parts = urlsplit(url)
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    try:
        with closing(kind(parts.netloc, timeout=TIMEOUT_SECONDS)) as line:
            line.request("GET", path, headers=headers)
            return line.getresponse().status
    except ssl.SSLCertVerificationError as error:
        raise Fault(
            f"The certificate of {url} is not trusted: {error.verify_message}",
            "Renew it, or get one for this name, and have the proxy send its full chain.",
        ) from None
    except (OSError, HTTPException) as error:
        raise Fault(
            f"Cannot reach {url}: {error}",
            "Check the proxy, the name's DNS and the firewall. Some home routers do not let a "
            "machine reach its own public address: try a phone on mobile data.",
        ) from None


def check_address(url: str) -> str:
    """Asks for a page and a websocket as a browser would, through any proxy."""
    if not url:
        raise Unused("SOLITAIRE_URL is not set. To check an address, give --url.")
    status = _status(url, "/fair-play", {})
    if status in (301, 302, 307, 308):
        raise Fault(
            f"{url} answers a page with a redirect.",
            "Behind a proxy, set SOLITAIRE_PROXY=on, and have it send X-Forwarded-For and "
            "X-Forwarded-Proto. Otherwise check that SOLITAIRE_URL is the final address.",
        )
    if status != 200:
        raise Fault(
            f"{url} answers a page with status {status}.",
            "Have the proxy pass the Host header on, and check SOLITAIRE_URL."
            if status == 400
            else "Check that the server is running, and that the proxy points at its port.",
        )
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Origin": url,
        "Sec-WebSocket-Key": b64encode(secrets.token_bytes(16)).decode(),
        "Sec-WebSocket-Version": "13",
    }
    if (status := _status(url, PUBLIC_SOCKET, handshake)) != 101:
        raise Fault(
            f"Pages load from {url}, but a websocket gets status {status}, so nobody can play.",
            "Have the proxy use HTTP/1.1 and pass the Upgrade and Connection headers on.",
        )
    return f"{url} serves pages and websockets."

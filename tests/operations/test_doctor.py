"""Each fault that `doctor` can find. test_home_hosting.py has a whole site, behind a proxy."""

import socket
from datetime import timedelta
from io import StringIO
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from games.live.models import Server
from games.operations import doctor
from games.operations.health import send_worker_heartbeat
from games.operations.models import WorkerHeartbeat
from tests.servers import Redis, free_port


@pytest.fixture
def closed_port():
    """Held, so that no other test's server takes it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_every_fault_is_listed_with_what_to_do(db, settings, closed_port, monkeypatch):
    settings.REDIS_URL = f"redis://:hunter2@127.0.0.1:{closed_port}"
    settings.SENDS_MAIL = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", closed_port
    monkeypatch.setattr(doctor.shutil, "disk_usage", lambda _: SimpleNamespace(free=10**8))
    output = StringIO()
    with pytest.raises(CommandError, match=r"worker, redis, mail, disk, address\."):
        call_command("doctor", url=f" HTTP://127.0.0.1:{closed_port}/", stdout=output)
    printed = output.getvalue()
    for remedy in "solitaire worker", "REDIS_URL", "EMAIL_URL", "Make room", "firewall":
        assert remedy in printed
    assert printed.startswith("database ok")
    assert "hunter2" not in printed


def test_a_database_that_is_old_or_empty_is_named_and_left_as_it_is(db):
    applied = MigrationRecorder(connection).migration_qs
    applied.filter(app="operations").delete()
    with pytest.raises(doctor.Fault, match="earlier release"):
        doctor.check_database()
    applied.all().delete()
    with pytest.raises(doctor.Fault, match="no site"):
        doctor.check_database()


@pytest.mark.sqlite
def test_a_database_that_cannot_be_written_is_a_fault(transactional_db):
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only=on")
        try:
            with pytest.raises(doctor.Fault, match="readonly"):
                doctor.check_database()
        finally:
            cursor.execute("PRAGMA query_only=off")


def test_a_server_or_worker_that_has_gone_silent_is_a_fault(db):
    send_worker_heartbeat()
    now = WorkerHeartbeat.objects.get().at
    Server.objects.create(id="one", beat_at=now, judged_until=now)
    assert "still to prepare" in doctor.check_worker(now)
    assert "running" in doctor.check_server(now)
    for check in doctor.check_worker, doctor.check_server:
        with pytest.raises(doctor.Fault):
            check(timezone.now() + timedelta(hours=1))


def test_redis_that_answers_passes(settings):
    with Redis() as redis:
        settings.REDIS_URL = redis.url
        assert doctor.check_redis() == "It answers."


def test_mail_is_sent_only_when_asked_and_a_refusal_is_a_fault(settings):
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.extend(envelope.rcpt_tos)
            return "250 OK" if len(self) == 1 else "554 No"

    inbox = Inbox()
    server = Controller(inbox, "127.0.0.1", free_port(), ready_timeout=30)
    settings.SENDS_MAIL = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    server.start()
    try:
        doctor.check_mail()
        doctor.check_mail("ann@example.org")
        assert inbox == ["ann@example.org"]
        with pytest.raises(doctor.Fault, match="554"):
            doctor.check_mail("ann@example.org")
    finally:
        server.stop()

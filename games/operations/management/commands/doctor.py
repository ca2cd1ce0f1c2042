from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from games.operations import doctor


class Command(BaseCommand):
    help = "Checks each part of a running site, and says what to do about a fault."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--url", default=settings.SITE_URL, help="instead of SOLITAIRE_URL")
        parser.add_argument("--mail-to", default="", help="sends a test to this address")

    def handle(self, url: str, mail_to: str, **options: Any) -> None:
        url = url.strip().lower().rstrip("/")
        if url and not url.startswith(("http://", "https://")):
            raise CommandError("--url must start with http:// or https://.")
        self.failed: list[str] = []
        self._report("database", doctor.check_database)
        if not self.failed:  # These two are read from the database.
            self._report("server", lambda: doctor.check_server(timezone.now()))
            self._report("worker", lambda: doctor.check_worker(timezone.now()))
        self._report("redis", doctor.check_redis)
        self._report("mail", lambda: doctor.check_mail(mail_to.strip()))
        self._report("disk", doctor.check_disk)
        self._report("address", lambda: doctor.check_address(url))
        if self.failed:
            raise CommandError(f"To mend: {', '.join(self.failed)}.")

    def _report(self, part: str, check: Callable[[], str]) -> None:
        try:
            verdict, words = "ok", check()
        except doctor.Unused as reason:
            verdict, words = "unused", str(reason)
        except doctor.Fault as fault:
            verdict, words = "FAULT", f"{fault}\n{'':16}{fault.remedy}"
            self.failed.append(part)
        self.stdout.write(f"{part:9}{verdict:7}{words}")
        self.stdout.flush()

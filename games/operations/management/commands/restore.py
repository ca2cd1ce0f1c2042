import zlib
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import OperationalError, transaction
from django.db.models import Q
from django.utils import timezone

from games.accounts.deletion import delete_again
from games.daily.days import open_days
from games.deals.models import Deal
from games.operations.backups import restore
from games.play.models import Game
from games.players.models import Player
from games.races.models import Race


class Command(BaseCommand):
    help = "Loads a backup, made on SQLite or PostgreSQL, into a database that has no players."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        try:
            rows, made_at, keeps_sessions = restore(file)
        except (OSError, EOFError, ValueError, zlib.error, OperationalError) as error:
            raise CommandError(f"Nothing was restored from {file}: {error}") from None
        now = timezone.now()
        discarded, deleted = _discard_unseen_deals(), delete_again(now)
        days = ", ".join(map(str, sorted(open_days(now))))
        accounts = Player.objects.filter(is_guest=False, is_active=True).count()
        self.stdout.write(
            f"Restored {rows} rows, with {accounts} accounts, as of {made_at:%Y-%m-%d %H:%M} UTC.\n"
            f"Unplayed deals discarded, as their cards may have been seen since: {discarded}.\n"
            f"Accounts deleted again, from this data folder's deleted-players file: {deleted}.\n"
            "Any other account deleted since then is back. So are passwords, API tokens and "
            "sessions that were changed or revoked, and players who were hidden or closed.\n"
            f"Whoever has started a daily since then can attempt it again, for {days}."
        )
        if not keeps_sessions:
            self.stderr.write(
                "SECRET_KEY is not the old site's. Set it to that (the `secret` file in its data "
                "folder) before serving, or everyone is signed out and guests lose their games."
            )


@transaction.atomic
def _discard_unseen_deals() -> int:
    """Those in the pools, and those of races that had yet to start, which are dealt afresh."""
    waiting = Race.objects.filter(starts_at=None, finished_at=None, deal__opens_at=None)
    held = list(waiting.exclude(deal=None).values_list("deal", flat=True))
    Game.objects.filter(seat__race__in=waiting).update(deal=None)
    waiting.update(deal=None)
    ready = Q(in_pool=True) | Q(rivaldeal__isnull=False, rivaldeal__used_at=None)
    unseen = Deal.objects.filter(ready | Q(id__in=held), race=None, game=None)
    return unseen.delete()[1].get(Deal._meta.label, 0)

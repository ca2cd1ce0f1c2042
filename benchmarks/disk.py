"""What a game costs on disk, with its indexes: python -m benchmarks.disk

Games are played 20 at a time, so that their moves arrive mixed, as on a real site.
"""

import argparse
import json
import os
import secrets
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import print_heading, print_row
from tests.servers import ROOT, Postgres

GAMES, MOVES, AT_ONCE = 1000, 100, 20


def measure():
    """Runs in a process of its own, on the database that its variables name."""
    import django

    django.setup()
    from django.conf import settings
    from django.db import connection, transaction
    from django.utils import timezone

    from games.cards.engine.notation import write_position
    from games.cards.engine.rules import STEVE
    from games.cards.engine.shuffle import deal
    from games.deals.models import Deal
    from games.operations.backups import back_up
    from games.operations.setting_up import migrate
    from games.play.models import LoggedMove
    from games.play.services import new_game
    from tests import make

    def sizes():
        query = {
            "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
            "postgresql": "SELECT pg_database_size(current_database())",
        }
        with connection.cursor() as cursor:
            cursor.execute(query[connection.vendor])
            [size] = cursor.fetchone()
        back_up(backup := settings.DATA_DIR / "backup.gz")
        return size, backup.stat().st_size

    def report(what, count, before):
        after = sizes()
        grown = [f"{(new - old) / count:,.0f}" for new, old in zip(after, before, strict=True)]
        print_row([connection.display_name, what, *grown])
        return after

    def any_move():
        return f"t{secrets.randbelow(8) + 1}>t{secrets.randbelow(8) + 1}"

    migrate()
    player, size = make.player(), sizes()
    first = (ROOT / "benchmarks/data/proved-deals.jsonl").read_text().splitlines()[0]
    length = len(json.loads(first)["solution"].split())
    with transaction.atomic():
        deals = [
            Deal.objects.create(
                variant=STEVE.id,
                seed=(seed := secrets.token_hex(16)),
                cards=write_position(deal(STEVE, seed)),
                solution=" ".join(any_move() for _ in range(length)),
            )
            for _ in range(GAMES)
        ]
    size = report(f"a deal of Steve, with a solution of {length} moves", GAMES, size)
    with transaction.atomic():
        games = [new_game(player, "practice", STEVE, d, opens_at=timezone.now()) for d in deals]
    size = report("a game", GAMES, size)
    for start in range(0, GAMES, AT_ONCE):
        LoggedMove.objects.bulk_create(
            LoggedMove(game=game, seq=seq, move=any_move(), at_ms=seq * 3000 + secrets.randbits(11))
            for seq in range(1, MOVES + 1)
            for game in games[start : start + AT_ONCE]
        )
    report("a move", GAMES * MOVES, size)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    if parser.parse_args().measure:
        return measure()
    print_heading(["database", "what", "bytes", "in a backup"])
    with TemporaryDirectory() as folder, Postgres() as postgres:
        for url in f"sqlite:///{Path(folder) / 'site.sqlite3'}", postgres.url:
            variables = {
                "DJANGO_SETTINGS_MODULE": "solitaire_site.settings",
                "SOLITAIRE_DATA_DIR": folder,
                "DATABASE_URL": url,
            }
            command = [sys.executable, "-m", "benchmarks.disk", "--measure"]
            subprocess.run(command, env=os.environ | variables, check=True)


if __name__ == "__main__":
    main()

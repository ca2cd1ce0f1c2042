"""How the cost of a profile and its pages grows with the player's history.

    python -m benchmarks.progress [sqlite|postgres] [--rounds N]

In one database a player and their rival have 100 games each, and in another 10,000: a third each
of practice, dailies and rated races, over three years. A page is timed through all of Django, in
CPU time, the database's included. Each round asks for it at both sizes in turn.
"""

import argparse
import time
from contextlib import ExitStack
from datetime import timedelta

from benchmarks.leaderboards import Job, milliseconds, open_database, set_up_django

SIZES = 100, 10_000
DAYS = 1112


def fill(games: int):
    """Returns the two players. The site's own job makes their totals, as after an upgrade."""
    from django.db import connection, transaction
    from django.utils import timezone

    from games.cards.engine.rules import VARIANTS
    from games.daily.models import Attempt, Daily
    from games.deals.models import Deal
    from games.play.models import Game
    from games.progress.updates import queue_games_of, totals, update_progress
    from games.races.models import Race, Seat
    from tests import make

    players, now = [make.player(), make.player()], timezone.now()
    made = {model: [] for model in (Deal, Game, Daily, Attempt, Race, Seat)}

    def add(model, **fields):
        made[model].append(model(**fields))
        return made[model][-1]

    for n in range(games):
        kind = ("practice", "daily", "races")[n % 3]
        rules = VARIANTS[("steve", "stewart", "klondike")[n // 3 % 3]]
        at = now - timedelta(days=n * DAYS // games)
        deal = add(Deal, variant=rules.id, cards={}, solution="t1>f", opens_at=at)
        if kind == "daily":
            daily = add(Daily, variant=rules.id, date=at.date(), deal=deal, closes_at=at)
        elif kind == "races":
            race = add(Race, variant=rules.id, minutes=5, finished_at=at)
        for number, player in enumerate(players):
            times = {"created_at": at, "opens_at": at, "ended_at": at}
            figures = {"seq": 90, "score_ms": 200_000 + n, "score_moves": 90}
            own = {"player": player, "score": rules.cards - (n % 4 == number)}
            game = add(Game, kind=kind, variant=rules.id, deal=deal, **times, **figures, **own)
            if kind == "daily":
                add(Attempt, game=game, daily=daily, player=player, listed=True)
            elif kind == "races":
                result = {"rank": 1 + number, "rating_before": 1500, "rating_after": 1510}
                add(Seat, race=race, number=number, player=player, game=game, **result)
    with transaction.atomic():
        for model, rows in made.items():
            model.objects.bulk_create(rows)
    for player in players:
        queue_games_of(player)
        for variant in "steve", "stewart", "klondike":
            player.ratings.create(variant=variant, mu=0, sigma=1, value=1510)
    began = time.process_time()
    while totals.stale.exists():
        update_progress()
    print(f"Counted {2 * games:,} games in {time.process_time() - began:.1f} s of CPU.")
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
    return players


def jobs(player, rival) -> dict[str, Job]:
    from django.test import Client

    def get(path: str, visitor=player) -> Job:
        client = Client()
        client.force_login(visitor)
        assert client.get(path).status_code == 200, path
        return lambda: client.get(path)

    home, old = f"/players/{player.id}", player.games.order_by("created_at")[30]
    return {
        "One's own profile": get(home),
        "A rival's profile": get(home, rival),
        "History": get(f"{home}/games"),
        "History, far back": get(f"{home}/games?before={old.id}"),
        "History, filtered": get(f"{home}/games?mode=daily&result=won"),
        "History, a filter that nothing matches": get(f"{home}/games?mode=tournaments&result=won"),
        "One game's plots": get(f"{home}/progress/stewart"),
        "Badges": get(f"{home}/badges"),
        "API, a profile": get(f"/api/v1{home}"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("database", nargs="?", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--rounds", type=int, default=15)
    arguments = parser.parse_args()
    with ExitStack() as stack:
        postgres, databases, work = set_up_django(arguments.database, stack), [], []
        for games in SIZES:
            databases.append(open_database(f"games_{games}", postgres))
            work.append(jobs(*fill(games)))
        print("| page | ms at {:,} games | at {:,} | × |".format(*SIZES))
        for name in work[0]:
            small, large = milliseconds(databases, [each[name] for each in work], arguments.rounds)
            print(f"| {name} | {small:.1f} | {large:.1f} | {large / small:.2f} |", flush=True)


if __name__ == "__main__":
    main()

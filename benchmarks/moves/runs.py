"""Every run on one set-up, each on a fresh server. Prints a line of JSON for each."""

import asyncio
import gc
import json
import os
import sys
import time
from itertools import cycle

import django
import psutil
import uvloop

os.environ["DJANGO_SETTINGS_MODULE"] = "solitaire_site.settings"
django.setup()

from django.db import transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from benchmarks.measuring import cpu_of, percentile_ms, prepare_load_process  # noqa: E402
from benchmarks.moves import load  # noqa: E402
from benchmarks.moves.baselines import Baseline  # noqa: E402
from games.cards.engine.rules import STEVE  # noqa: E402
from games.operations.setting_up import migrate  # noqa: E402
from games.play.endings import end_games  # noqa: E402
from games.play.models import LoggedMove  # noqa: E402
from games.players.credentials import issue_token  # noqa: E402
from games.races.services import rooms, seating  # noqa: E402
from tests import make  # noqa: E402
from tests.servers import Server  # noqa: E402

SEEDS = cycle(f"bench-{number}" for number in range(5))
WARM_UP_PLAYERS = 20


@transaction.atomic
def deal_to(count, racing, timings):
    """Players of Steve, each stopping one move short of the win that would end their race."""
    players = []
    for _ in range(count // 2):
        seed = next(SEEDS)
        if racing:
            make.proved_deal("steve", seed, in_pool=True)
            host = rooms.open_room(make.player(), STEVE, timezone.now())
            games = [host.game, seating.join(host.race_id, make.player(), timezone.now()).game]
        else:
            games = [make.game(make.proved_deal("steve", seed)) for _ in range(2)]
        moves = games[0].deal.solution.split()[:-1]
        pair = [load.Player(game.id, issue_token(game.player), moves, timings) for game in games]
        if racing:
            pair[0].rival, pair[1].rival = reversed(pair)
        players += pair
    return players


def percentiles(name, seconds):
    return {f"{name}_p{p}_ms": percentile_ms(seconds, p) if seconds else None for p in (50, 99)}


async def measure(server, warmers, players, seconds, gap):
    url, process = f"ws://127.0.0.1:{server.port}", psutil.Process(server.process.pid)
    await load.seat(warmers, url)
    await load.play(warmers, 0.5)
    idle = process.memory_info().rss
    seating = cpu_of(process.pid)
    await load.seat(players, url)
    seating = cpu_of(process.pid) - seating
    await asyncio.sleep(1)  # For the work of seating them to die down.
    cpu, start = cpu_of(process.pid), time.perf_counter()
    await load.play(players, seconds, gap)
    cpu, seconds = cpu_of(process.pid) - cpu, time.perf_counter() - start
    await asyncio.sleep(0.5)  # For the last news of rivals.
    moves, timings = sum(player.acked for player in players), players[0].timings
    figures = {
        "cpu_us": cpu / moves * 1e6,
        "moves_per_s": moves / seconds,
        **percentiles("ack", timings.to_ack),
        **percentiles("rival", timings.to_rival),
        "kib": (process.memory_info().rss - idle) / len(players) / 1024,
        "seating_ms": seating / len(players) * 1000,
        "unheard": str(sum(p.rival.acked - p.heard for p in players if p.rival)),
    }
    await load.leave(warmers + players)
    return figures


def run(name, mode, count, seconds):
    warmers = deal_to(WARM_UP_PLAYERS, mode != "solo", load.Timings())
    players = deal_to(count, mode != "solo", load.Timings())
    with Server("--no-worker") if name == "product" else Baseline(name) as server:
        figures = uvloop.run(measure(server, warmers, players, seconds, gap=mode == "paced"))
    gc.collect()
    games = [player.game for player in players]
    stored = LoggedMove.objects.filter(game__in=games).count()
    lost = "" if name == "echo" else str(sum(player.acked for player in players) - stored)
    end_games(games + [player.game for player in warmers], timezone.now())
    row = {"server": name, "mode": mode, "players": count, **figures, "lost": lost}
    print(json.dumps(row), flush=True)


def main(players, seconds, paced_seconds, servers, modes, **_):
    prepare_load_process()
    migrate()
    for count in (players, 10 * players):
        for mode in (mode for mode in modes if mode != "paced"):
            for name in servers:
                if (name, mode) != ("echo", "race"):
                    run(name, mode, count, seconds)
    if "paced" in modes:
        run("product", "paced", 10 * players, paced_seconds)


main(**json.loads(sys.argv[1]))

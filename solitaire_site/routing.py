"""Which part answers each connection, and what every server process does by the clock."""

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from games.leaderboards.consumers import BoardSocket
from games.leaderboards.settling import settle_all
from games.live.clock import Clock, Routine, tick
from games.live.sockets import explain_missing_upgrade, refuse
from games.operations.health import with_health_check
from games.play.consumers import GameSocket
from games.play.services import end_overdue_games
from games.races.consumers.presence import FLUSH_SECONDS, presence
from games.races.consumers.queue import QueueSocket
from games.races.consumers.racer import Racer
from games.races.consumers.spectator import SpectatorSocket
from games.races.services.pausing import pause_races
from games.races.services.queueing import pair_everyone
from games.races.services.ticking import settle_due_races
from games.web.gate import Application, Gate

SOCKETS = [
    path("ws/v1/games/<slug:id>", GameSocket.as_asgi(companions={"races": Racer})),
    path("ws/v1/races/<slug:id>", SpectatorSocket.as_asgi()),
    path("ws/v1/queue/<slug:variant>", QueueSocket.as_asgi()),
    path("ws/v1/boards/<slug:name>", BoardSocket.as_asgi()),
    re_path("", refuse),
]

ROUTINES: list[Routine] = [
    (presence.flush, FLUSH_SECONDS),
    tick(end_overdue_games),
    tick(settle_due_races, 0.5),
    tick(pair_everyone),
    tick(settle_all),
]


def site(pages: Application) -> Clock:
    files = ServeStaticASGI(
        pages, settings.STATIC_ROOT, settings.STATIC_URL, immutable_file_test="."
    )
    http = explain_missing_upgrade(with_health_check(files))
    router = ProtocolTypeRouter({"http": http, "websocket": URLRouter(SOCKETS)})
    return Clock(Gate(router), ROUTINES, on_outage=pause_races)

"""Which part answers each connection, and what every server process does by the clock."""

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from games.leaderboards.consumers import BoardSocket
from games.leaderboards.settling import settle_all
from games.live.clock import Clock
from games.live.sockets import refuse
from games.operations.health import with_health_check
from games.play.consumers import GameSocket
from games.play.services import end_overdue_games
from games.races.consumers.presence import presence
from games.races.consumers.queue import QueueSocket
from games.races.consumers.racer import Racer
from games.races.consumers.spectator import SpectatorSocket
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

# Each is called with the time, once a second.
TICKS = [end_overdue_games, presence.flush, settle_due_races, pair_everyone, settle_all]


def site(pages: Application) -> Clock:
    files = ServeStaticASGI(
        pages, settings.STATIC_ROOT, settings.STATIC_URL, immutable_file_test="."
    )
    router = ProtocolTypeRouter({"http": with_health_check(files), "websocket": URLRouter(SOCKETS)})
    return Clock(Gate(router), TICKS)

"""Which part answers each connection."""

from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path, re_path

from games.friends.consumers import FriendsSocket
from games.leaderboards.consumers import BoardSocket
from games.live.scheduler import Scheduler
from games.live.sockets import explain_missing_upgrade, refuse
from games.operations.health import with_health_check
from games.operations.server.databases import start_timeouts
from games.operations.server.handler import BoundedHandler
from games.operations.server.static import StaticFiles
from games.play.consumers import GameSocket
from games.play.modes import modes
from games.web.gate import Gate
from solitaire_site.jobs import JOBS, stop_clocks

SOCKETS = [
    path("ws/v1/games/<slug:id>", GameSocket.as_asgi()),
    path("ws/v1/friends", FriendsSocket.as_asgi()),
    path("ws/v1/boards/<slug:name>", BoardSocket.as_asgi()),
    *(path(route, socket) for mode in modes().values() for route, socket in mode.sockets.items()),
    re_path("", refuse),
]


def site() -> Scheduler:
    start_timeouts()
    http = explain_missing_upgrade(with_health_check(StaticFiles(BoundedHandler())))
    router = ProtocolTypeRouter({"http": http, "websocket": URLRouter(SOCKETS)})
    return Scheduler(Gate(router), JOBS, on_outage=stop_clocks)

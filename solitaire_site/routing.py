"""Which part answers each connection."""

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from games.friends.consumers import FriendsSocket
from games.leaderboards.consumers import BoardSocket
from games.live.scheduler import Scheduler
from games.live.sockets import explain_missing_upgrade, refuse
from games.operations.health import with_health_check
from games.play.consumers import GameSocket
from games.play.modes import modes
from games.web.gate import Gate
from games.web.handler import BoundedHandler
from solitaire_site.jobs import JOBS, stop_clocks

SOCKETS = [
    path("ws/v1/games/<slug:id>", GameSocket.as_asgi()),
    path("ws/v1/friends", FriendsSocket.as_asgi()),
    path("ws/v1/boards/<slug:name>", BoardSocket.as_asgi()),
    *(path(route, socket) for mode in modes().values() for route, socket in mode.sockets.items()),
    re_path("", refuse),
]


def site() -> Scheduler:
    files = ServeStaticASGI(
        BoundedHandler(), settings.STATIC_ROOT, settings.STATIC_URL, immutable_file_test="."
    )
    http = explain_missing_upgrade(with_health_check(files))
    router = ProtocolTypeRouter({"http": http, "websocket": URLRouter(SOCKETS)})
    return Scheduler(Gate(router), JOBS, on_outage=stop_clocks)

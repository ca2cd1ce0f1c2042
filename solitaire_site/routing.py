"""Which part answers each connection, and the scheduler's jobs."""

from datetime import datetime

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from games.accounts.deletion import continue_deletions
from games.friends.consumers import FriendsSocket
from games.friends.services.challenges import forget_old_challenges
from games.friends.services.presence import forget_absent_players
from games.leaderboards.consumers import BoardSocket
from games.leaderboards.updates import UPDATE_SECONDS, update_boards
from games.live.scheduler import Job, Scheduler
from games.live.sockets import explain_missing_upgrade, refuse
from games.operations.health import with_health_check
from games.play.consumers import GameSocket
from games.play.endings import end_overdue_games, follow_up_missed
from games.play.modes import modes
from games.progress.updates import RECOUNT_SECONDS, queue_new_pars, update_progress
from games.races.services.pausing import pause_races
from games.tournaments.services.pausing import pause_tournaments
from games.web.gate import Gate
from games.web.handler import BoundedHandler

SOCKETS = [
    path("ws/v1/games/<slug:id>", GameSocket.as_asgi()),
    path("ws/v1/friends", FriendsSocket.as_asgi()),
    path("ws/v1/boards/<slug:name>", BoardSocket.as_asgi()),
    *(path(route, socket) for mode in modes().values() for route, socket in mode.sockets.items()),
    re_path("", refuse),
]

JOBS = [
    Job(end_overdue_games),
    Job(follow_up_missed),
    Job(continue_deletions),
    Job(forget_absent_players, 60),
    Job(forget_old_challenges, 600),
    Job(update_boards, UPDATE_SECONDS),
    Job(update_progress, RECOUNT_SECONDS),
    Job(queue_new_pars, 10),
    *(job for mode in modes().values() for job in mode.jobs),
]


def stop_clocks(since: datetime, now: datetime) -> None:
    pause_races(since, now)
    pause_tournaments(since, now)


def site() -> Scheduler:
    files = ServeStaticASGI(
        BoundedHandler(), settings.STATIC_ROOT, settings.STATIC_URL, immutable_file_test="."
    )
    http = explain_missing_upgrade(with_health_check(files))
    router = ProtocolTypeRouter({"http": http, "websocket": URLRouter(SOCKETS)})
    return Scheduler(Gate(router), JOBS, on_outage=stop_clocks)

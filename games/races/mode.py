from django.utils.translation import gettext_noop

from games.live.scheduler import Job
from games.play.modes import Mode
from games.races.consumers.queue import QueueSocket
from games.races.consumers.racer import Racer
from games.races.consumers.spectator import SpectatorSocket
from games.races.services.lifecycle import (
    advance_after_games,
    advance_due_races,
    advance_quiet_races,
)
from games.races.services.queueing import forget_absentees, pair_everyone

MODE = Mode(
    "races",
    gettext_noop("Race"),
    after_games=advance_after_games,
    extend_socket=Racer,
    sockets={
        "ws/v1/races/<slug:id>": SpectatorSocket.as_asgi(),
        "ws/v1/queue/<slug:variant>": QueueSocket.as_asgi(),
    },
    jobs=[
        Job(advance_due_races),
        Job(advance_quiet_races, 2),
        Job(pair_everyone, 2),
        Job(forget_absentees, 600),
    ],
)

from django.utils.translation import gettext_noop

from games.live.scheduler import Job
from games.play.modes import Mode
from games.races.consumers.racer import Racer
from games.races.services.lifecycle import advance_rounds_after_games
from games.tournaments.consumers import TournamentSocket
from games.tournaments.services.lifecycle import advance_due_tournaments, score_missed_rounds
from games.tournaments.services.schedules import plan_tournaments

MODE = Mode(
    "tournaments",
    gettext_noop("Tournament"),
    after_games=advance_rounds_after_games,
    extend_socket=Racer,
    sockets={"ws/v1/tournaments/<slug:id>": TournamentSocket.as_asgi()},
    jobs=[Job(advance_due_tournaments), Job(score_missed_rounds, 4), Job(plan_tournaments, 4)],
)

from games.live.scheduler import Job
from games.play.modes import Mode
from games.races.consumers.racer import Racer
from games.races.services.lifecycle import advance_after_games
from games.tournaments.consumers import TournamentSocket
from games.tournaments.services.lifecycle import advance_due_tournaments
from games.tournaments.services.schedules import plan_tournaments

MODE = Mode(
    "tournaments",
    "Tournament",
    after_games=advance_after_games,
    extend_socket=Racer,
    sockets={"ws/v1/tournaments/<slug:id>": TournamentSocket.as_asgi()},
    jobs=[Job(advance_due_tournaments, 0.5), Job(plan_tournaments, 2)],
)

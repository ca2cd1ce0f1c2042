"""What the scheduler runs: its jobs, and the stopping of clocks after an outage."""

from datetime import datetime

from games.accounts.deletion import continue_deletions
from games.friends.services.challenges import forget_old_challenges
from games.leaderboards.updates import standings
from games.live.scheduler import Job
from games.play.endings import end_overdue_games, follow_up_missed
from games.play.modes import modes
from games.play.pausing import pause_games
from games.progress.updates import queue_left_games, totals
from games.races.services.lifecycle import pause_races
from games.tournaments.services.lifecycle import pause_tournaments
from games.web.derived.services import update

JOBS = [
    Job(end_overdue_games),
    Job(follow_up_missed, 5),
    Job(continue_deletions, 5),
    Job(forget_old_challenges, 600),
    Job(lambda _: update(standings, totals)),
    Job(queue_left_games, 3600),
    *(job for mode in modes().values() for job in mode.jobs),
]


def stop_clocks(since: datetime, now: datetime) -> None:
    pause_races(since, now)
    pause_tournaments(since, now)
    pause_games(since, now)

"""What the scheduler runs: its jobs, and the stopping of clocks after an outage."""

from datetime import datetime

from games.accounts.deletion import continue_deletions
from games.friends.services.challenges import forget_old_challenges
from games.leaderboards.updates import UPDATE_SECONDS, update_boards
from games.live.scheduler import Job
from games.play.endings import end_overdue_games, follow_up_missed
from games.play.modes import modes
from games.progress.updates import RECOUNT_SECONDS, queue_new_pars, update_progress
from games.races.services.lifecycle import pause_races
from games.tournaments.services.lifecycle import pause_tournaments

JOBS = [
    Job(end_overdue_games),
    Job(follow_up_missed),
    Job(continue_deletions),
    Job(forget_old_challenges, 600),
    Job(update_boards, UPDATE_SECONDS),
    Job(update_progress, RECOUNT_SECONDS),
    Job(queue_new_pars, 10),
    *(job for mode in modes().values() for job in mode.jobs),
]


def stop_clocks(since: datetime, now: datetime) -> None:
    pause_races(since, now)
    pause_tournaments(since, now)

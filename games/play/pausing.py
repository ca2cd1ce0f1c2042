"""A game with its own clock is not charged for an outage, but for the moves kept through it."""

from datetime import datetime

from django.db import transaction
from django.db.models import F, Q

from games.deals.rivals import par_of
from games.live.clock import RETURN_TIME
from games.play.models import MILLISECOND, Game
from games.play.modes import modes
from games.play.services import in_lock_order

FEWEST_FOR_A_PACE = 10  # Moves.
USUAL_PACE_MS = 2000  # For a deal with no par.
# Kept moves come in a burst. The first that comes alone, once the clock runs, was played live.
BURST_GAP_MS = 250


@transaction.atomic
def pause_games(since: datetime, now: datetime) -> None:
    """Doing it twice adds nothing. A game's close is a date's, so it is not put off."""
    until = now + RETURN_TIME
    kinds = [mode.name for mode in modes().values() if mode.pauses_alone]
    running = Game.objects.filter(
        Q(opens_at__lte=since) | Q(resumes_at__gt=since),
        kind__in=kinds,
        ended_at=None,
        closes_at__gt=until,
    )
    # Thousands may be open, but all lose one of a few lengths.
    for resumes_at in set(in_lock_order(running).values_list("resumes_at", flat=True)):
        if length := Game(resumes_at=resumes_at).pause(since, until):
            running.filter(resumes_at=resumes_at).update(
                opens_at=F("opens_at") + length,
                resumes_at=until,
                pause_seq=F("seq"),
                pause_left_ms=F("pause_left_ms") + length // MILLISECOND,
                version=F("version") + 1,
            )


def pace_of(game: Game) -> int:
    """The milliseconds that each move took until the game was paused."""
    if game.pause_seq >= FEWEST_FOR_A_PACE:
        return game.log.get(seq=game.pause_seq).at_ms // game.pause_seq
    par = par_of(game.deal_id) if game.deal_id else None
    return par.ms // len(par.times) if par else USUAL_PACE_MS


def charge_for_move(game: Game, now: datetime, last_ms: int, pace_ms: int) -> int:
    """What the game's next move costs, out of the time that its last pause gave back."""
    is_kept = game.clock_time(now) > now or game.elapsed_ms(now) - last_ms < BURST_GAP_MS
    return min(pace_ms, game.pause_left_ms) if is_kept else 0

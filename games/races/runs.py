"""Where a seat stands at any time. A ghost's follows from stored moves, and nothing plays them."""

from bisect import bisect_right
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from games.cards.engine.goals import score_of
from games.cards.engine.history import History
from games.cards.engine.legality import is_stuck
from games.cards.engine.moves import parse_move
from games.deals.models import Deal, Log
from games.deals.rivals import run_log
from games.play.effort import Effort
from games.play.models import Game
from games.play.services import heights_of, log_of
from games.races.models import Race, Seat
from games.races.order import Standing


class RunKey(NamedTuple):
    """Whose moves: a game's, or else a computer's, as far as a race's limit."""

    deal_id: str
    game_id: str | None
    limit_ms: int
    level: int | None = None
    allows_undo: bool = True
    scripted_seat: int | None = None


class Run(NamedTuple):
    """The standing at the deal and after each move, with its time on the race's clock."""

    times: list[int]
    standings: list[Standing]

    def at(self, ms: int) -> Standing:
        played = max(bisect_right(self.times, ms) - 1, 0)
        return self.standings[played]._replace(over=ms >= self.times[-1])


def _replay(deal: Deal, log: Log) -> Run:
    history = History(deal.position)
    standing = Standing(score_of(deal.position), heights=heights_of(deal.position))
    run = Run([0], [standing])
    effort = Effort()
    for move, at_ms in log:
        history.play(move)
        effort = effort.after(deal.position.rules, history, is_stuck(history.position))
        heights = heights_of(history.position)
        standing = standing._replace(moves=history.seq, heights=heights, effort=str(effort))
        if (score := score_of(history.position)) > standing.score:
            standing = standing._replace(score=score, score_ms=at_ms, score_moves=history.seq)
        run.times.append(at_ms)
        run.standings.append(standing)
    return run


def timed_moves(deal: Deal, key: RunKey) -> Log:
    if key.game_id:
        log = log_of(Game.objects.get(id=key.game_id))
    elif key.scripted_seat:
        script = Seat.objects.get(id=key.scripted_seat).script or []
        log = [(parse_move(move), at_ms) for move, at_ms in script]
    else:
        log = run_log(deal.id, key.level or 0, key.allows_undo)
    return [(move, at_ms) for move, at_ms in log if at_ms < key.limit_ms]


@lru_cache(maxsize=128)
def load_run(key: RunKey) -> Run:
    deal = Deal.objects.get(id=key.deal_id)
    return _replay(deal, timed_moves(deal, key))


def key_of(race: Race, seat: Seat) -> RunKey:
    assert race.deal_id is not None
    if seat.game_id:  # The game's own close has already kept out any later move.
        return RunKey(race.deal_id, seat.game_id, race.minutes * 60_000)
    scripted = seat.id if seat.script else None
    return RunKey(
        race.deal_id, seat.recording_id, race.limit_ms, seat.level, race.allows_undo, scripted
    )


def run_of(race: Race, seat: Seat) -> Run:
    """The whole run of a ghost, or of a player whose game has ended, up to the race's limit."""
    return load_run(key_of(race, seat))


def run_so_far(race: Race, seat: Seat, now: datetime) -> Run:
    if race.has_result:
        return run_of(race, seat)
    if seat.game and race.deal:
        return _replay(race.deal, log_of(seat.game))
    times, standings = run_of(race, seat)
    played = max(bisect_right(times, race.clock_ms(now)), 1)
    return Run(times[:played], standings[:played])


def best_within(game: Game, minutes: int) -> Standing:
    """The score of a game that has ended, as far as a race of this length would show it."""
    if game.deal_id is None or game.score_ms < minutes * 60_000:
        return Standing(game.score, game.score_ms, game.score_moves)
    return load_run(RunKey(game.deal_id, game.id, minutes * 60_000)).standings[-1]


def before_pause(race: Race, seat: Seat, pause_ms: int) -> Standing:
    return load_run(key_of(race, seat)._replace(limit_ms=pause_ms)).standings[-1]


def standing_of(race: Race, seat: Seat, now: datetime) -> Standing:
    if game := seat.game:
        figures = game.score, game.score_ms, game.score_moves, game.seq, game.heights
        standing = Standing(*figures, game.effort, over=game.is_over(now))
        if game.score_ms not in race.pauses_ms:
            return standing
        then = before_pause(race, seat, game.score_ms)
        return standing._replace(before=(-then.score, then.score_ms, then.score_moves))
    if race.deal_id is None:
        return Standing(0)
    run = run_of(race, seat)
    # What a ghost will do is known, so a result shows all of it and nobody waits for it.
    return run.at(run.times[-1] if race.has_result else race.clock_ms(now))

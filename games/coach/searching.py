"""The worker's side of the coach. This searches, so only the worker imports it."""

import time

from django.utils import timezone

from games.coach import queue
from games.coach.answers import hint_from, review_from
from games.coach.lines import Line, follow
from games.coach.models import Inquiry
from games.coach.services import known_lines, trail_of
from games.coach.trail import Bounds, next_depth
from games.engine.notation import write_position
from games.engine.position import Position
from games.solver.solve import solve, warm_up
from games.solver.verdict import Result, Verdict

SECONDS = 4  # Of this thread's CPU, so that a busy machine searches as far as an idle one.
MOST_POSITIONS = 4_000_000  # This is what bounds memory.
MOST_SEARCHES = 20  # A binary search of the longest game takes 15.


def search_once() -> bool:
    """Decides one position for the most pressing inquiry, and says whether there was one."""
    if queue.is_empty():
        return False
    warm_up()  # Compiling must use up neither a claim nor a search's time.
    if not (inquiry := queue.claim(timezone.now())):
        return False
    if inquiry.seq != inquiry.game.seq or not inquiry.answer["searching"]:
        queue.release(inquiry, asker=None)  # The player has moved on, or the answer is in.
    elif inquiry.searches > MOST_SEARCHES:  # Also ends one that keeps crashing its worker.
        queue.release(inquiry, asker=None, answer=inquiry.answer | {"searching": False})
    else:
        _advance(inquiry)
    return True


def _advance(inquiry: Inquiry) -> None:
    game, is_hint = inquiry.game, inquiry.kind == Inquiry.Kind.HINT
    trail = trail_of(game)
    end = 0 if game.won else trail.end  # A win needs only the solver's line from the deal.
    verdicts = {int(depth): Result(result) for depth, result in inquiry.verdicts.items()}
    depth = next_depth(verdicts, end)
    assert depth is not None, "An inquiry leaves the queue with its last verdict."
    position = trail.position(depth)
    verdict = _decide(position, known_lines(game, inquiry))
    verdicts[depth] = verdict.result
    if verdict.result is Result.WON:
        inquiry.line_start = write_position(position)
        inquiry.line_moves = " ".join(map(str, verdict.moves))

    answer = (hint_from if is_hint else review_from)(game, trail, Bounds.of(verdicts), inquiry.line)
    gave_up = is_hint and answer.result is Result.UNKNOWN
    answer.searching = not gave_up and next_depth(verdicts, end) is not None
    queue.release(
        inquiry,
        verdicts=verdicts,
        line_start=inquiry.line_start,
        line_moves=inquiry.line_moves,
        answer=answer.model_dump(mode="json"),
        **{} if answer.searching else {"asker": None},
    )


def _decide(position: Position, lines: list[Line | None]) -> Verdict:
    if moves := follow(position, *lines):
        return Verdict(Result.WON, tuple(moves), 0)
    deadline = time.thread_time() + SECONDS
    return solve(
        position, max_nodes=MOST_POSITIONS, should_stop=lambda: time.thread_time() >= deadline
    )

"""The worker's side of the coach's queue. This searches, so only the worker imports it."""

import time
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from games.cards.computer.warming import warm_up
from games.cards.engine.moves import Move
from games.cards.engine.notation import write_position
from games.cards.engine.position import Position
from games.cards.engine.steps import play_all
from games.cards.solver.solve import solve
from games.cards.solver.verdict import Outcome, Verdict
from games.coach import queue
from games.coach.advising import advise
from games.coach.answers import Chance, Hint, lost_hint, proved_hint, review_from
from games.coach.judging import judge_further, turning_points
from games.coach.lines import Line, follow
from games.coach.models import Inquiry, Mistake
from games.coach.plans import rest_of_plan
from games.coach.services import known_lines, trail_of
from games.coach.trail import Trail, next_depth

SECONDS = 4  # Of this thread's CPU, so that a busy machine searches as far as an idle one.
MOST_POSITIONS = 4_000_000  # This is what bounds memory.
SHORT_SEARCH = 100_000  # Positions.
MOST_SEARCHES = 20  # A binary search of the longest game takes 15.


def search_once() -> bool:
    """Takes the most pressing inquiry one step further, and says whether there was one."""
    if not queue.waiting().exists():
        return False
    warm_up()  # Compiling must use up neither a claim nor a search's time.
    if not (inquiry := queue.claim(timezone.now())):
        return False
    stored = len(inquiry.verdicts) + len(inquiry.chances) + len(inquiry.judgements)
    if inquiry.seq != inquiry.game.seq or inquiry.is_answered:
        queue.release(inquiry, asker=None)  # The player has moved on, or the answer is in.
    elif inquiry.searches - stored > MOST_SEARCHES:  # It keeps crashing its worker.
        _give_up(inquiry)
    elif inquiry.kind == Inquiry.Kind.HINT:
        _advance_hint(inquiry, trail_of(inquiry.game))
    else:
        _advance_review(inquiry, trail_of(inquiry.game))
    return True


def _give_up(inquiry: Inquiry) -> None:
    answer = inquiry.answer | {"searching": False}
    if inquiry.kind == Inquiry.Kind.REVIEW:
        answer["turning_points"] = answer.get("turning_points") or []
    queue.release(inquiry, asker=None, advice_due=False, answer=answer)


def _advance_hint(inquiry: Inquiry, trail: Trail) -> None:
    if inquiry.advice_due:  # The search starts from the advice, so it does not wait for it.
        advise(inquiry, queue.due_advice().count())
        if advised := Inquiry.objects.filter(id=inquiry.id).first():  # Or it has been replaced.
            inquiry.answer, inquiry.plan = advised.answer, advised.plan
    game, hint = inquiry.game, Hint(**inquiry.answer)
    depth = _next_to_prove(inquiry, trail.end)
    assert depth is not None, "A hint leaves the queue with its last verdict."
    # In a crowd, every hint has a short search before any has a long one.
    is_short = inquiry.searches == 1 and queue.waiting().filter(kind=inquiry.kind).count() > 1
    if not _prove(inquiry, trail, depth, is_short):
        queue.release(inquiry)
        return
    if inquiry.bounds.winnable == trail.end and (win := inquiry.line):
        plan = rest_of_plan(inquiry.plan, trail)
        moves = _starting_with(plan, win)
        _keep_line(inquiry, win.start, moves)
        hint = proved_hint(game, trail, moves, plan)
    elif inquiry.bounds.lost is not None:
        hint = lost_hint(game, trail, inquiry.bounds)
    hint.searching = hint.result is Outcome.LOST and _next_to_prove(inquiry, trail.end) is not None
    inquiry.answer = hint.model_dump(mode="json")
    _store(inquiry)


def _starting_with(plan: list[Move], win: Line) -> Sequence[Move]:
    """A win by the plan or its first move, if one is soon found: the hint on show then stays."""
    for first in filter(None, [plan, plan[:1]] if len(plan) > 1 else [plan]):
        rest = _decide(play_all(win.start, first), [win], is_short=True)
        if rest.result is Outcome.WON:  # It may pass through the start again.
            return follow(win.start, Line(win.start, [*first, *rest.moves])) or win.moves
    return win.moves


def _advance_review(inquiry: Inquiry, trail: Trail) -> None:
    """Short searches come first, as long as they succeed; then the judging; then long searches."""
    game = inquiry.game
    end = 0 if game.won else trail.end  # A win needs only the solver's line from the deal.
    depth = _next_to_prove(inquiry, end)
    proved = depth is not None and not inquiry.chances and _prove(inquiry, trail, depth, True)
    if not proved and not judge_further(inquiry, trail) and depth is not None:
        _prove(inquiry, trail, depth, is_short=False)

    review = review_from(game, trail, inquiry.bounds, inquiry.line)
    review.chances = [
        Chance(seq=trail.reached_at(at), chance=chance)
        for at, chance in sorted(inquiry.estimates.items())
    ]
    review.turning_points = turning_points(inquiry, trail)
    review.searching = review.turning_points is None or _next_to_prove(inquiry, end) is not None
    inquiry.answer = review.model_dump(mode="json")
    with transaction.atomic():
        if _store(inquiry) and inquiry.is_answered:
            Mistake.objects.bulk_create(
                Mistake(game=game, seq=point.seq, better=point.better)
                for point in review.turning_points or []
                if point.better
            )


def _prove(inquiry: Inquiry, trail: Trail, depth: int, is_short: bool) -> bool:
    """Says whether it kept a verdict, unsaved. A short search that runs out gives none."""
    position = trail.position(depth)
    verdict = _decide(position, known_lines(inquiry.game, inquiry), is_short)
    if verdict.result is Outcome.UNKNOWN and is_short:
        return False
    losing = inquiry.bounds.losing
    inquiry.verdicts[str(depth)] = verdict.result
    if verdict.result is Outcome.WON:
        _keep_line(inquiry, position, verdict.moves)
    if inquiry.bounds.losing != losing:
        inquiry.judgements.pop(str(inquiry.bounds.losing), None)  # It was judged without the proof.
    return True


def _next_to_prove(inquiry: Inquiry, end: int) -> int | None:
    return next_depth(inquiry.results, end) if len(inquiry.verdicts) < MOST_SEARCHES else None


def _keep_line(inquiry: Inquiry, start: Position, moves: Sequence[Move]) -> None:
    inquiry.line_start, inquiry.line_moves = write_position(start), " ".join(map(str, moves))


def _store(inquiry: Inquiry) -> bool:
    fields = ("verdicts", "line_start", "line_moves", "chances", "judgements", "answer")
    changes = {name: getattr(inquiry, name) for name in fields}
    return queue.release(inquiry, **changes, **{"asker": None} if inquiry.is_answered else {})


def _decide(position: Position, lines: list[Line | None], is_short: bool) -> Verdict:
    if moves := follow(position, *lines):
        return Verdict(Outcome.WON, tuple(moves), 0)
    deadline = time.thread_time() + SECONDS
    return solve(
        position,
        max_nodes=min(SHORT_SEARCH, MOST_POSITIONS) if is_short else MOST_POSITIONS,
        should_stop=lambda: time.thread_time() >= deadline,
    )

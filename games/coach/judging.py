"""Telling a mistake from bad luck, by what the player had seen. Only the worker imports this."""

from collections.abc import Sequence

from games.cards.computer.advice import chance, choices
from games.cards.computer.sight import Sight, count_unseen, unseen
from games.cards.engine.moves import DEAL, Move
from games.coach.answers import TurningPoint
from games.coach.falls import is_fall, next_to_estimate, to_judge
from games.coach.models import Inquiry
from games.coach.trail import Bounds, Trail


def judge_further(inquiry: Inquiry, trail: Trail) -> bool:
    """Adds one estimate or one judgement to a review, unsaved, and says whether any was left."""
    if (depth := next_to_estimate(trail, inquiry.estimates, inquiry.bounds)) is not None:
        inquiry.chances[str(depth)] = _estimate(trail, depth, inquiry.bounds)
        return True
    for depth in to_judge(inquiry.estimates, inquiry.bounds):
        if str(depth) not in inquiry.judgements:
            point = _judge(inquiry, trail, depth)
            inquiry.judgements[str(depth)] = point and point.model_dump()
            return True
    return False


def turning_points(inquiry: Inquiry, trail: Trail) -> list[TurningPoint] | None:
    """None until `judge_further` has nothing left to do."""
    depths = list(map(str, to_judge(inquiry.estimates, inquiry.bounds)))
    is_estimated = next_to_estimate(trail, inquiry.estimates, inquiry.bounds) is None
    if not is_estimated or not all(depth in inquiry.judgements for depth in depths):
        return None
    return [TurningPoint(**point) for depth in depths if (point := inquiry.judgements[depth])]


def _estimate(trail: Trail, depth: int, bounds: Bounds) -> float:
    """Once every card has been seen no luck is left, so a proof replaces the estimate."""
    if trail.position(depth).is_won:
        return 1.0
    sight = trail.sight(depth)
    if not count_unseen(sight.now):
        winnable = trail.end if trail.position(trail.end).is_won else bounds.winnable
        if winnable is not None and depth <= winnable:
            return 1.0
        if bounds.lost is not None and depth >= bounds.lost:
            return 0.0
    return round(chance(sight), 2)


def _judge(inquiry: Inquiry, trail: Trail, depth: int) -> TurningPoint | None:
    """None if the chance fell with no better move and no new card: that is the estimates' error."""
    sight, move, loses = trail.sight(depth), trail.move(depth), depth == inquiry.bounds.losing
    before, after = inquiry.estimates[depth], inquiry.estimates[depth + 1]
    point = TurningPoint(seq=trail.reached_at(depth + 1), kind="luck", before=before, after=after)
    line = inquiry.line if loses and not count_unseen(sight.now) else None
    better = line.moves if line else _better_in_sight(sight, move)
    if better:
        words = sight.now.rules.words
        point.kind, point.reason = "mistake", words.reason_against(sight.now, move)
        point.better, point.advice = str(better[0]), words.advice_for(sight.now, better)
    elif not loses and unseen(trail.sight(depth + 1).now) == unseen(sight.now):
        return None
    return point


def _better_in_sight(sight: Sight, move: Move) -> Sequence[Move] | None:
    seen, loses_in_plain_sight = sight.now, sight.now.rules.words.loses_in_plain_sight
    if move == DEAL and seen.rules.stock_returns:  # The same cards come round again.
        return None
    sound = (other for other in choices(sight) if not loses_in_plain_sight(seen, other.moves[0]))
    if (best := next(sound, None)) is None or best.moves == (move,):
        return None
    (played,) = choices(sight, [(move,)])
    is_better = is_fall(best.chance, played.chance) or loses_in_plain_sight(seen, move)
    return best.moves if is_better else None

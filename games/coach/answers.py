"""What a player is told.

`result`, `move`, `line` and the bounds rest on a winning line or on a complete search. The rest is
judged from the cards that the player had seen.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, WithJsonSchema

from games.cards.computer.sight import count_unseen
from games.cards.engine.legality import is_stuck
from games.cards.engine.moves import Move
from games.cards.engine.phrases import Text
from games.cards.solver.verdict import Outcome
from games.coach.lines import Line
from games.coach.trail import Bounds, Trail
from games.play.models import Game
from games.play.replays.recording import Recording, record
from games.web.phrases import worded

# Stored as a Text, which has no language, and worded when it is given. Older rows hold English.
Said = Annotated[
    str | Text | None, WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "null"}]})
]


def _worded(said: Said) -> str | None:
    return (worded(said) or None) if isinstance(said, tuple) else said


class Answer(BaseModel):
    searching: bool = True  # Ask again, for more.
    result: Outcome = Outcome.UNKNOWN  # For the position that the game has reached.


class Hint(Answer):
    seq: int
    move: str | None = None  # It names piles, never a card.
    unproved_move: str | None = None  # The best visible move, while `result` is unknown.
    reason: Said = None  # For either move. It names only cards that have been seen.
    rests_on_hidden: bool = False  # The cards that have been seen are not enough to tell this.
    undos: int | None = None  # Back to the latest position that is proved winnable.
    exact: bool = False  # The move made from there is proved to have lost.
    lost_from_start: bool = False

    def worded(self) -> "Hint":
        return self.model_copy(update={"reason": _worded(self.reason)})


class Chance(BaseModel):
    seq: int
    chance: float  # Of winning after that move, from 0 to 1.


class TurningPoint(BaseModel):
    seq: int  # Of the move.
    kind: Literal["mistake", "luck"]
    before: float  # The chance of winning.
    after: float
    reason: Said = None  # What could be seen to be wrong with the move.
    better: str | None = None  # For a mistake, the move to make instead.
    advice: Said = None  # That move, and why, in words.


class Review(Answer):
    winnable_at: int | None = None  # The last `seq` after which a win is proved possible.
    lost_at: int | None = None  # The first after which it is proved impossible; 0 is the deal.
    losing_move: int | None = None  # Only when nothing lies between those two.
    line: Recording | None = None  # A win from `winnable_at`.
    moves: int  # The player's, undos included.
    standing_moves: int | None = None
    solver_moves: int | None = None  # From the deal.
    chances: list[Chance] = []
    turning_points: list[TurningPoint] | None = None  # None until the moves have been judged.

    def worded(self) -> "Review":
        review = self.model_copy(deep=True)
        for point in review.turning_points or []:
            point.reason, point.advice = _worded(point.reason), _worded(point.advice)
        return review

    def without_moves(self) -> "Review":
        """For a daily that has not closed: it speaks only of moves that the player made."""
        points = self.turning_points and [
            point.model_copy(update={"better": None, "advice": None})
            for point in self.turning_points
        ]
        return self.model_copy(update={"line": None, "turning_points": points})


def unproved_hint(game: Game, trail: Trail, plan: Sequence[Move]) -> Hint:
    if not plan:
        return Hint(seq=game.seq)
    return Hint(
        seq=game.seq,
        unproved_move=str(plan[0]),
        reason=game.rules.words.reason_for(trail.seen, plan),
    )


def proved_hint(game: Game, trail: Trail, moves: Sequence[Move], plan: Sequence[Move]) -> Hint:
    """From a winning line. `plan` is what the computer would play, if that is known."""
    seen, move = trail.seen, moves[0]
    could_be_seen = (
        move in plan[:1] or not count_unseen(seen) or game.rules.words.is_evident(seen, move)
    )
    return Hint(
        seq=game.seq,
        searching=False,
        result=Outcome.WON,
        move=str(move),
        reason=game.rules.words.reason_for(seen, moves),
        rests_on_hidden=not could_be_seen,
    )


def lost_hint(game: Game, trail: Trail, bounds: Bounds) -> Hint:
    winnable, lost = bounds
    return Hint(
        seq=game.seq,
        result=Outcome.LOST,
        rests_on_hidden=count_unseen(trail.seen) > 0 and not is_stuck(trail.seen),
        undos=None if winnable is None else trail.end - winnable,
        exact=bounds.losing is not None,
        lost_from_start=lost == 0,
    )


def review_from(game: Game, trail: Trail, bounds: Bounds, line: Line | None) -> Review:
    """What is proved of a game."""
    winnable, lost = bounds
    review = Review(moves=game.seq, standing_moves=trail.end)
    if game.deal and game.deal.solution:
        review.solver_moves = len(game.deal.moves)
    elif line and winnable == 0:
        review.solver_moves = len(line.moves)
    if game.won or winnable == trail.end:
        review.result = Outcome.WON
    if lost is not None:
        review.result, review.lost_at = Outcome.LOST, trail.reached_at(lost)
        review.losing_move = None if bounds.losing is None else review.lost_at
    if line and winnable is not None and not game.won:
        review.winnable_at, review.line = trail.left_at(winnable), record(*line)
    return review

"""What a player is told. Each claim here rests on a winning line or on a complete search."""

from pydantic import BaseModel

from games.coach.lines import Line
from games.coach.trail import Bounds, Trail
from games.play.models import Game
from games.replays.recording import Recording, record
from games.solver.verdict import Result


class Answer(BaseModel):
    searching: bool = True  # Ask again, for more.
    result: Result = Result.UNKNOWN  # For the position that the game has reached.


class Hint(Answer):
    seq: int
    move: str | None = None  # It names piles, never a card.
    undos: int | None = None  # Back to the latest position that is proved winnable.
    exact: bool = False  # The move made from there is proved to have lost.
    lost_from_start: bool = False


class Review(Answer):
    winnable_at: int | None = None  # The last `seq` after which a win is proved possible.
    lost_at: int | None = None  # The first after which it is proved impossible; 0 is the deal.
    losing_move: int | None = None  # Only when nothing lies between those two.
    line: Recording | None = None  # A win from `winnable_at`.
    moves: int  # The player's, undos included.
    standing_moves: int | None = None
    solver_moves: int | None = None  # From the deal.


def hint_from(game: Game, trail: Trail, bounds: Bounds, line: Line | None) -> Hint:
    winnable, lost = bounds
    if line and winnable == trail.end:
        return Hint(seq=game.seq, result=Result.WON, move=str(line.moves[0]))
    if lost is None:
        return Hint(seq=game.seq)
    return Hint(
        seq=game.seq,
        result=Result.LOST,
        undos=None if winnable is None else trail.end - winnable,
        exact=winnable == lost - 1,
        lost_from_start=lost == 0,
    )


def review_from(game: Game, trail: Trail, bounds: Bounds, line: Line | None) -> Review:
    winnable, lost = bounds
    review = Review(moves=game.seq, standing_moves=trail.end)
    if game.deal and game.deal.solution:
        review.solver_moves = len(game.deal.moves)
    elif line and winnable == 0:
        review.solver_moves = len(line.moves)
    if game.won or winnable == trail.end:
        review.result = Result.WON
    if lost is not None:
        review.result, review.lost_at = Result.LOST, trail.reached_at(lost)
        review.losing_move = review.lost_at if winnable == lost - 1 else None
    if line and winnable is not None and not game.won:
        review.winnable_at, review.line = trail.left_at(winnable), record(*line)
    return review

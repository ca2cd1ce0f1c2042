"""Asking the coach. Asking again gives the answer so far, and starts nothing new."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import IntegrityError, transaction

from games.coach import queue
from games.coach.answers import Hint, Review
from games.coach.lines import Line, follow
from games.coach.models import Inquiry
from games.coach.trail import Trail
from games.limits.services import Limit
from games.play.models import Game
from games.play.services import log_of, own_game
from games.players.models import Player
from games.replays.services import accept_as_hint, refuse_unmarked_help, watchable_game
from games.solver.verdict import Result
from games.web.refusals import Conflict, Forbidden, TryLater

HINTS = Limit("hints", 120, 60)


def trail_of(game: Game) -> Trail:
    assert game.deal is not None, "A game has its deal by the time it opens."
    return Trail(game.deal.position, [move for move, _ in log_of(game)])


def known_lines(game: Game, inquiry: Inquiry | None) -> list[Line | None]:
    """Always in this order, or hints could lead from each line on to the other."""
    deal = game.deal
    return [Line(deal.position, deal.moves) if deal else None, inquiry.line if inquiry else None]


def ask_for_hint(player: Player, game_id: str, now: datetime) -> Hint:
    game = own_game(player, game_id)
    if not game.allows_hints:
        raise Forbidden("Hints are for practice only.")
    if not game.deal or game.status(now) != "playing":
        raise Conflict("This game is not being played, so there is no move to hint at.")
    last = Inquiry.objects.filter(game=game, kind=Inquiry.Kind.HINT).first()
    if last and last.seq == game.seq and _is_under_way_or_done(last):
        accept_as_hint(game.deal, player, now)  # They may have started it again since.
        return Hint(**last.answer)

    HINTS.spend(player.id, now)
    trail, hint = trail_of(game), Hint(seq=game.seq)
    if moves := follow(trail.position(trail.end), *known_lines(game, last)):
        hint = Hint(seq=game.seq, searching=False, result=Result.WON, move=str(moves[0]))
    with _one_transaction():  # A refused hint does not mark the game as hinted.
        if hint.searching:
            queue.join(_replace_inquiry(last, game, hint), player, now)
        accept_as_hint(game.deal, player, now)
    return hint


def _replace_inquiry(last: Inquiry | None, game: Game, hint: Hint) -> Inquiry:
    """A new row, so that a search still running for the old one cannot store its result."""
    inquiry = Inquiry(game=game, kind=Inquiry.Kind.HINT, seq=game.seq, answer=hint.model_dump())
    if last:
        inquiry.line_start, inquiry.line_moves = last.line_start, last.line_moves
        last.delete()
    return inquiry


def ask_for_review(player: Player, game_id: str, now: datetime, as_hint: bool = False) -> Review:
    """Everyone gets the same review. `as_hint` lets it mark their game hinted."""
    game, deal = watchable_game(game_id, player, now)
    if not deal.is_open(now):
        raise Forbidden("The review opens once the race has finished, or the day has closed.")
    mark_or_refuse = accept_as_hint if as_hint else refuse_unmarked_help
    about = {"game": game, "kind": Inquiry.Kind.REVIEW, "seq": game.seq}
    inquiry = Inquiry.objects.filter(**about).first()
    inquiry = inquiry or Inquiry(**about, answer=Review(moves=game.seq).model_dump())
    if _is_under_way_or_done(inquiry):
        mark_or_refuse(deal, player, now)
    else:
        with _one_transaction():
            queue.join(inquiry, player, now)
            mark_or_refuse(deal, player, now)
    return Review(**inquiry.answer)


def _is_under_way_or_done(inquiry: Inquiry) -> bool:
    return inquiry.asker_id is not None or not inquiry.answer["searching"]


@contextmanager
def _one_transaction() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise TryLater("That was asked twice at once. Try again in a moment.", 1) from None

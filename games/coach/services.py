"""Asking the coach. Asking again gives the answer so far, and starts nothing new."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.coach import queue
from games.coach.answers import Hint, Review, proved_hint, unproved_hint
from games.coach.lines import Line, follow
from games.coach.models import Inquiry
from games.coach.plans import rest_of_plan
from games.coach.trail import Trail
from games.deals.models import Deal
from games.play.models import Game
from games.play.replays.services import (
    accept_as_hint,
    is_reviewable,
    is_unclosed_daily,
    refuse_unmarked_help,
    running_games,
    watchable_game,
)
from games.play.services import log_of, own_game
from games.players.models import Player
from games.web.limits.services import Limit
from games.web.refusals import Conflict, Forbidden, TryLater

HINTS = Limit(gettext_noop("Too many hints."), 120, 60)


def trail_of(game: Game) -> Trail:
    assert game.deal is not None, "A game has its deal by the time it opens."
    return Trail(game.deal.position, [move for move, _at in log_of(game)])


def known_lines(game: Game, inquiry: Inquiry | None) -> list[Line | None]:
    """Always in this order, or hints could lead from each line on to the other."""
    deal = game.deal
    return [Line(deal.position, deal.moves) if deal else None, inquiry.line if inquiry else None]


def ask_for_hint(player: Player, game_id: str, now: datetime, seq: int | None = None) -> Hint:
    """With a `seq`, only if the game still stands there."""
    game = own_game(player, game_id)
    if seq not in (None, game.seq):
        raise Conflict(_("The game has moved on. Ask again."))
    if not game.allows_hints:
        raise Forbidden(_("Hints are for practice only."))
    if not game.deal or game.status(now) != "playing":
        raise Conflict(_("This game is not being played, so there is no move to hint at."))
    if is_unclosed_daily(game.deal, now):
        raise Forbidden(_("A daily gives no hints until its day has closed."))
    inquiry = Inquiry.objects.filter(game=game, kind=Inquiry.Kind.HINT).first()
    if inquiry and inquiry.seq == game.seq:
        accept_as_hint(game.deal, player, now)  # They may have started it again since.
    else:
        HINTS.spend(player.id, now)
        trail = trail_of(game)
        plan = rest_of_plan(inquiry.plan if inquiry else None, trail)
        if moves := follow(trail.position(trail.end), *known_lines(game, inquiry)):
            accept_as_hint(game.deal, player, now)
            return proved_hint(game, trail, moves, plan).worded()
        with _one_transaction():  # A refused hint does not mark the game as hinted.
            inquiry = _replace_inquiry(inquiry, game, unproved_hint(game, trail, plan))
            if not plan:
                queue.ask_for_advice(inquiry)
            inquiry.save()
            accept_as_hint(game.deal, player, now)
    if inquiry.asker_id is None and not inquiry.is_answered:
        with suppress(TryLater), _one_transaction():  # With no place, it still gets its advice.
            queue.join(inquiry, player, now)
    awaited = inquiry.advice_due or inquiry.asker_id is not None
    return Hint(**inquiry.answer | {"searching": awaited and not inquiry.is_answered}).worded()


def _replace_inquiry(last: Inquiry | None, game: Game, hint: Hint) -> Inquiry:
    """A new row, so that a search still running for the old one cannot store its result."""
    inquiry = Inquiry(game=game, kind=Inquiry.Kind.HINT, seq=game.seq, answer=hint.model_dump())
    if last:
        inquiry.line_start, inquiry.line_moves = last.line_start, last.line_moves
        inquiry.plan = last.plan
        last.delete()
    return inquiry


def ask_for_review(player: Player, game_id: str, now: datetime, as_hint: bool = False) -> Review:
    """Everyone gets the same review. `as_hint` lets it mark their game hinted."""
    game, deal = watchable_game(game_id, player, now)
    if not is_reviewable(deal, now):
        raise Forbidden(_("The review opens once the race has finished."))
    is_open = deal.is_open(now)
    mark_or_refuse = accept_as_hint if as_hint else refuse_unmarked_help
    check = mark_or_refuse if is_open else _refuse_during_first_attempt
    about = {"game": game, "kind": Inquiry.Kind.REVIEW, "seq": game.seq}
    inquiry = Inquiry.objects.filter(**about).first()
    inquiry = inquiry or Inquiry(**about, answer=Review(moves=game.seq).model_dump())
    if inquiry.asker_id or inquiry.is_answered:
        check(deal, player, now)
    else:
        with _one_transaction():
            queue.join(inquiry, player, now)
            check(deal, player, now)
    review = Review(**inquiry.answer).worded()
    return review if is_open else review.without_moves()


def _refuse_during_first_attempt(deal: Deal, player: Player, now: datetime) -> None:
    """Signing in can bring a guest's finished daily to an account that is still playing it."""
    if running_games(deal, player, now).filter(cards_known=False).exists():
        raise Forbidden(_("You are still playing this daily. Finish that first."))


@contextmanager
def _one_transaction() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise TryLater(_("That was asked twice at once. Try again in a moment."), 1) from None

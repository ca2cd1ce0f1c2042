"""Why a move is good or bad, in words.

Every position here is a `Sight.now`, so no reason can rest on a card that the player has not seen.
"""

from collections.abc import Sequence

from games.cards.building.engine.legality import can_deal, check, legal_moves
from games.cards.building.engine.moves import CELL, FOUNDATION, TABLEAU
from games.cards.building.engine.places import longest_move
from games.cards.building.engine.position import Position
from games.cards.building.engine.steps import play
from games.cards.building.words.merits import (
    Worth,
    buried_by,
    is_burial_final,
    merit_of,
    spaces,
)
from games.cards.engine.moves import DEAL, Move
from games.cards.engine.phrases import Text, _, the

LONGEST_PLAN = 8  # In moves. A gain that is further off explains nothing.


def reason_for(seen: Position, moves: Sequence[Move]) -> Text:
    """Why to make the first of these moves, and why not the most tempting other one."""
    reason = _purpose(seen, moves)
    if seen.cells:  # With cells, burying a card is routine.
        return reason
    harms = {move: card for move in legal_moves(seen) if (card := buried_by(seen, move))}
    if not harms or moves[0] in harms:
        return reason
    tempting = max(harms, key=lambda move: merit_of(seen, move).worth)
    # Where a buried card can be dug out again, only a move that looks as good needs a warning.
    looks_as_good = merit_of(seen, tempting).worth >= max(
        merit_of(seen, moves[0]).worth, Worth.PLAYS_THE_WASTE
    )
    if tempting in moves[:LONGEST_PLAN] or not (looks_as_good or is_burial_final(seen.rules)):
        return reason
    trap, buried = _placed(seen, tempting), the(harms[tempting])
    return reason + _("Playing %(move)s would bury %(card)s.", move=trap, card=buried)


def advice_for(seen: Position, moves: Sequence[Move]) -> Text:
    """A better move than the one that was made, and what it does."""
    if moves[0] == DEAL:
        return _("Dealing was better.")
    return _("Better was %(move)s.", move=_placed(seen, moves[0])) + _purpose(seen, moves)


def loses_in_plain_sight(seen: Position, move: Move) -> bool:
    return is_burial_final(seen.rules) and buried_by(seen, move) is not None


def is_evident(seen: Position, move: Move) -> bool:
    """Whether the visible cards single this move out: it is safe, forced, or worth the most."""
    worth = merit_of(seen, move).worth
    if worth is Worth.GOES_UP_SAFELY:
        return True
    others = [
        other
        for other in legal_moves(seen)
        if _outcome(seen, other) != _outcome(seen, move) and not loses_in_plain_sight(seen, other)
    ]
    if others and (worth < Worth.DEALS or buried_by(seen, move)):
        return False
    return all(merit_of(seen, other).worth < worth for other in others)


def _outcome(seen: Position, move: Move) -> Move:
    """The same for moves that differ only in which empty pile they fill."""
    fills_a_space = move.target == TABLEAU and not seen.tableau[move.target_pile]
    return move._replace(target_pile=-1) if fills_a_space else move


def _purpose(seen: Position, moves: Sequence[Move]) -> Text:
    """What the first move gains, or else what the ones after it gain before a new card shows."""
    first, now = merit_of(seen, moves[0]), seen
    if first.worth >= Worth.DEALS:
        return first.words + _room_made(seen, moves)
    for count, move in enumerate(moves[:LONGEST_PLAN], 1):
        merit = merit_of(now, move, since=seen)
        if merit.worth > Worth.DEALS:
            return _("It is the first of %(moves)s moves.", moves=count) + merit.as_last
        if move == DEAL:
            break
        now = play(now, move)
    waits_to_deal = seen.stock and not can_deal(seen) and can_deal(now)
    if waits_to_deal and spaces(play(seen, moves[0])) < spaces(seen):
        return _("It fills an empty pile, so that a row can be dealt.")
    return first.words


def _room_made(seen: Position, moves: Sequence[Move]) -> Text:
    """Words for a second move whose run is too long to move until the first is made."""
    if len(moves) > 1 and moves[1].cards > longest_move(seen, moves[1].target_pile):
        return _("That makes room to move %(cards)s cards together.", cards=moves[1].cards)
    return ()


def _placed(seen: Position, move: Move) -> Text:
    card = the(check(seen, move)[0])
    if move.target == FOUNDATION:
        return _("%(card)s to the foundation", card=card)
    if move.target == CELL:
        return _("%(card)s to a cell", card=card)
    if pile := seen.tableau[move.target_pile]:
        return _("%(card)s on %(host)s", card=card, host=the(pile[-1]))
    return _("%(card)s to an empty pile", card=card)

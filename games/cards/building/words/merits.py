"""What one move gains at once, and what it costs.

Every position here is a `Sight.now`, so nothing can rest on a card that the player has not seen.
"""

from enum import IntEnum, auto
from typing import NamedTuple

from games.cards.building.engine.goals import WHOLE_RUNS
from games.cards.building.engine.legality import check, foundation_for, legal_moves
from games.cards.building.engine.moves import CELL, FOUNDATION, TABLEAU, WASTE
from games.cards.building.engine.places import HOSTS
from games.cards.building.engine.position import Position
from games.cards.building.engine.safety import is_safe_move
from games.cards.building.engine.steps import play
from games.cards.building.rules import Goal, Match, Rules, Space, Stock
from games.cards.engine.cards import FACE_UP, HIDDEN, KING, RANK, Card, Pile, is_face_up
from games.cards.engine.moves import DEAL, Move
from games.cards.engine.phrases import Text, _, the


class Worth(IntEnum):
    """What a move does at once, from least to most. All above DEALS are gains."""

    NOTHING = auto()
    OPENS_A_MOVE = auto()
    DEALS = auto()
    PLAYS_THE_WASTE = auto()
    JOINS_A_RUN = auto()
    FREES_A_CELL = auto()
    GOES_UP = auto()
    FREES_A_CARD = auto()
    FREES_A_PILE = auto()
    TURNS_A_CARD = auto()
    COMPLETES_A_RUN = auto()
    GOES_UP_SAFELY = auto()


class Merit(NamedTuple):
    worth: Worth
    words: Text
    as_last: Text = ()  # For a gain, when it is the last of several moves.


def spaces(position: Position) -> int:
    return 0 if position.rules.space is Space.NOTHING else position.tableau.count(())


def merit_of(seen: Position, move: Move, since: Position | None = None) -> Merit:
    """A pile or a cell counts as freed only if that leaves more of them than there were `since`."""
    if move == DEAL:
        return Merit(Worth.DEALS, _dealing(seen))
    run, left, onto = check(seen, move), _left_behind(seen, move), _landing(seen, move)
    rules, card, goes_up, since = seen.rules, run[0], move.target == FOUNDATION, since or seen
    moved = the(card)
    if is_safe_move(seen, move):
        return Merit(
            Worth.GOES_UP_SAFELY,
            _("It puts up %(card)s, which no card needs.", card=moved),
            _("The last puts up %(card)s, which no card needs.", card=moved),
        )
    # These two come before the move is played, since the card that they turn up may be unknown.
    if rules.goal is Goal.RUNS and (onto + run)[-KING:] == WHOLE_RUNS[card[1]]:
        return Merit(
            Worth.COMPLETES_A_RUN,
            _("It completes a run from king to ace."),
            _("The last completes a run from king to ace."),
        )
    if left and not is_face_up(left[-1]):
        return Merit(Worth.TURNS_A_CARD, _("It turns up a card."), _("The last turns up a card."))
    after = play(seen, move)
    if spaces(after) > max(spaces(seen), spaces(since)):
        return Merit(Worth.FREES_A_PILE, _("It frees a pile."), _("The last frees a pile."))
    if left and foundation_for(after, left[-1]) is not None:
        return Merit(
            Worth.FREES_A_CARD,
            _("It frees %(card)s to go up.", card=the(left[-1])),
            _("The last frees %(card)s to go up.", card=the(left[-1])),
        )
    if goes_up and move.source == CELL:
        return Merit(
            Worth.GOES_UP,
            _("It puts up %(card)s and frees a cell.", card=moved),
            _("The last puts up %(card)s and frees a cell.", card=moved),
        )
    if goes_up:
        return Merit(
            Worth.GOES_UP,
            _("It puts up %(card)s.", card=moved),
            _("The last puts up %(card)s.", card=moved),
        )
    if move.source == CELL:
        is_gain = onto and after.cells.count(None) > since.cells.count(None)
        worth = Worth.FREES_A_CELL if is_gain else Worth.NOTHING
        return Merit(worth, _("It frees a cell."), _("The last frees a cell."))
    if move.source == TABLEAU and _holds(rules, onto, card) and not _holds(rules, left, card):
        if _suits_matter(rules):
            return Merit(
                Worth.JOINS_A_RUN,
                _("It makes a longer run in suit."),
                _("The last makes a longer run in suit."),
            )
        return Merit(
            Worth.JOINS_A_RUN, _("It makes a longer run."), _("The last makes a longer run.")
        )
    if move.source == WASTE:
        return Merit(
            Worth.PLAYS_THE_WASTE,
            _("It brings %(card)s into play.", card=moved),
            _("The last brings %(card)s into play.", card=moved),
        )
    if opened := _opened(seen, after, move):
        return Merit(Worth.OPENS_A_MOVE, _("It lets %(card)s move.", card=the(opened)))
    if left:
        return Merit(Worth.NOTHING, _("It uncovers %(card)s.", card=the(left[-1])))
    return Merit(Worth.NOTHING, _("It gains nothing at once."))


def reason_against(seen: Position, move: Move) -> Text:
    """What can be seen to be wrong with a move, if anything."""
    if move == DEAL:
        return ()
    if card := buried_by(seen, move):
        return _("It buries %(card)s.", card=the(card))
    if move.target == CELL and seen.cells.count(None) == 1:
        return _("It fills the last cell.")
    rules, first = seen.rules, check(seen, move)[0]
    left, onto = _left_behind(seen, move), _landing(seen, move)
    if move.target != FOUNDATION and _holds(rules, left, first) and not _holds(rules, onto, first):
        return _("It splits a run in suit.") if _suits_matter(rules) else _("It splits a run.")
    return ()


def is_burial_final(rules: Rules) -> bool:
    """In Stewart a card that has been built on its host can leave only for its foundation."""
    return rules.build is Match.SAME_SUIT and rules.space is Space.NOTHING


def buried_by(seen: Position, move: Move) -> Card | None:
    """A known card that the move shuts in, and that is needed before the moved one."""
    if move.target != TABLEAU:
        return None
    card, pile = check(seen, move)[0], seen.tableau[move.target_pile]
    lower = [FACE_UP[c] for c in pile if c != HIDDEN and RANK[FACE_UP[c]] < RANK[card]]
    if is_burial_final(seen.rules):
        needed = [under for under in lower if under[1] == card[1]]
    else:
        needed = [under for under in lower if foundation_for(seen, under) is not None]
    return needed[-1] if needed else None


def _dealing(seen: Position) -> Text:
    moves = [move for move in legal_moves(seen) if move != DEAL]
    if not moves:
        return _("It is the only move.")
    if seen.rules.stock is Stock.ROW:
        words = _("It brings a new row.")
    elif seen.stock:
        words = _("It shows other cards.")
    else:
        words = _("It starts another pass through the stock.")
    if all(merit_of(seen, move).worth < Worth.DEALS for move in moves):
        return words + _("No other move gains anything at once.")
    return words


def _left_behind(seen: Position, move: Move) -> Pile:
    return seen.tableau[move.source_pile][: -move.cards] if move.source == TABLEAU else ()


def _landing(seen: Position, move: Move) -> Pile:
    return seen.tableau[move.target_pile] if move.target == TABLEAU else ()


def _holds(rules: Rules, pile: Pile, card: Card) -> bool:
    """Whether the card, on this pile, moves together with the one under it."""
    return bool(pile) and pile[-1] in HOSTS[rules.group][card]


def _suits_matter(rules: Rules) -> bool:
    return rules.group is Match.SAME_SUIT and len(rules.suits) > 1


def _opened(seen: Position, after: Position, move: Move) -> Card | None:
    """Another card that had no move, and has one afterwards. Any card can go to a cell."""

    def movable(position: Position) -> list[Card]:
        return [
            check(position, other)[0]
            for other in legal_moves(position)
            if other != DEAL and other.source != FOUNDATION and other.target != CELL
        ]

    could = {*movable(seen), *check(seen, move)}
    return next((card for card in movable(after) if card not in could), None)

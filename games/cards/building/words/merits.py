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
from games.cards.engine.cards import (
    FACE_UP,
    HIDDEN,
    KING,
    RANK,
    Card,
    Pile,
    is_face_up,
    name_of,
)
from games.cards.engine.moves import DEAL, Move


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
    words: str  # They follow "It".


def spaces(position: Position) -> int:
    return 0 if position.rules.space is Space.NOTHING else position.tableau.count(())


def merit_of(seen: Position, move: Move, since: Position | None = None) -> Merit:
    """A pile or a cell counts as freed only if that leaves more of them than there were `since`."""
    if move == DEAL:
        return Merit(Worth.DEALS, _dealing(seen))
    run, left, onto = check(seen, move), _left_behind(seen, move), _landing(seen, move)
    rules, card, goes_up, since = seen.rules, run[0], move.target == FOUNDATION, since or seen
    if is_safe_move(seen, move):
        return Merit(Worth.GOES_UP_SAFELY, f"puts up the {name_of(card)}, which no card needs")
    # These two come before the move is played, since the card that they turn up may be unknown.
    if rules.goal is Goal.RUNS and (onto + run)[-KING:] == WHOLE_RUNS[card[1]]:
        return Merit(Worth.COMPLETES_A_RUN, "completes a run from king to ace")
    if left and not is_face_up(left[-1]):
        return Merit(Worth.TURNS_A_CARD, "turns up a card")
    after = play(seen, move)
    if spaces(after) > max(spaces(seen), spaces(since)):
        return Merit(Worth.FREES_A_PILE, "frees a pile")
    if left and foundation_for(after, left[-1]) is not None:
        return Merit(Worth.FREES_A_CARD, f"frees the {name_of(left[-1])} to go up")
    if goes_up:
        too = " and frees a cell" if move.source == CELL else ""
        return Merit(Worth.GOES_UP, f"puts up the {name_of(card)}{too}")
    if move.source == CELL:
        is_gain = onto and after.cells.count(None) > since.cells.count(None)
        return Merit(Worth.FREES_A_CELL if is_gain else Worth.NOTHING, "frees a cell")
    if move.source == TABLEAU and _holds(rules, onto, card) and not _holds(rules, left, card):
        return Merit(Worth.JOINS_A_RUN, f"makes a longer run{_in_suit(rules)}")
    if move.source == WASTE:
        return Merit(Worth.PLAYS_THE_WASTE, f"brings the {name_of(card)} into play")
    if opened := _opened(seen, after, move):
        return Merit(Worth.OPENS_A_MOVE, f"lets the {name_of(opened)} move")
    if left:
        return Merit(Worth.NOTHING, f"uncovers the {name_of(left[-1])}")
    return Merit(Worth.NOTHING, "gains nothing at once")


def cost_of(seen: Position, move: Move) -> str | None:
    """What can be seen to be wrong with a move, in words that follow "It"."""
    if move == DEAL:
        return None
    if card := buried_by(seen, move):
        return f"buries the {name_of(card)}"
    if move.target == CELL and seen.cells.count(None) == 1:
        return "fills the last cell"
    rules, first = seen.rules, check(seen, move)[0]
    left, onto = _left_behind(seen, move), _landing(seen, move)
    if move.target != FOUNDATION and _holds(rules, left, first) and not _holds(rules, onto, first):
        return f"splits a run{_in_suit(rules)}"
    return None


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


def _dealing(seen: Position) -> str:
    moves = [move for move in legal_moves(seen) if move != DEAL]
    if not moves:
        return "is the only move"
    if seen.rules.stock is Stock.ROW:
        words = "brings a new row"
    else:
        words = "shows other cards" if seen.stock else "starts another pass through the stock"
    if all(merit_of(seen, move).worth < Worth.DEALS for move in moves):
        return f"{words}, and no other move gains anything at once"
    return words


def _left_behind(seen: Position, move: Move) -> Pile:
    return seen.tableau[move.source_pile][: -move.cards] if move.source == TABLEAU else ()


def _landing(seen: Position, move: Move) -> Pile:
    return seen.tableau[move.target_pile] if move.target == TABLEAU else ()


def _holds(rules: Rules, pile: Pile, card: Card) -> bool:
    """Whether the card, on this pile, moves together with the one under it."""
    return bool(pile) and pile[-1] in HOSTS[rules.group][card]


def _in_suit(rules: Rules) -> str:
    return " in suit" if rules.group is Match.SAME_SUIT and len(rules.suits) > 1 else ""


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

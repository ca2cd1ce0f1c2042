"""Why a move is good or bad, in words.

Every position here is a `Sight.now`, so no reason can rest on a card that the player has not seen.
"""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from games.engine.cards import FACE_UP, RANK, SUITS, Card, Pile, is_face_up, is_red
from games.engine.legality import check, foundation_for, legal_moves
from games.engine.moves import DEAL, FOUNDATION, TABLEAU, WASTE, Move
from games.engine.position import Position
from games.engine.rules import Match, Space, Stock
from games.engine.steps import play
from games.engine.visibility import HIDDEN

SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
LONGEST_PLAN = 8  # In moves. A gain that is further off explains nothing.


class Worth(IntEnum):
    """What a move does at once, from least to most. All above DEALS are gains."""

    NOTHING = auto()
    OPENS_A_MOVE = auto()
    DEALS = auto()
    PLAYS_THE_WASTE = auto()
    JOINS_A_RUN = auto()
    GOES_UP = auto()
    FREES_A_CARD = auto()
    FREES_A_PILE = auto()
    TURNS_A_CARD = auto()
    GOES_UP_SAFELY = auto()


class Merit(NamedTuple):
    worth: Worth
    words: str  # They follow "It".


def has_unseen_cards(seen: Position) -> bool:
    return any(HIDDEN in pile for pile in (*seen.tableau, seen.stock))


def reason_for(seen: Position, moves: Sequence[Move]) -> str:
    """Why to make the first of these moves, and why not the most tempting other one."""
    reason = _purpose(seen, moves)
    harmful = [move for move in legal_moves(seen) if _buried(seen, move)]
    if not harmful or moves[0] in harmful:
        return reason
    tempting = max(harmful, key=lambda move: _merit(seen, move).worth)
    if _merit(seen, tempting).worth <= Worth.DEALS and not _is_burial_final(seen):
        return reason
    return f"{reason} The {_placed(seen, tempting)} would bury the {_buried(seen, tempting)}."


def reason_against(seen: Position, move: Move) -> str | None:
    buried = _buried(seen, move)
    return f"It buries the {buried}." if buried else None


def advice_for(seen: Position, moves: Sequence[Move]) -> str:
    """A better move than the one that was made, and what it does."""
    if moves[0] == DEAL:
        return "Dealing was better."
    return f"Better was the {_placed(seen, moves[0])}. {_purpose(seen, moves)}"


def loses_in_plain_sight(seen: Position, move: Move) -> bool:
    return _is_burial_final(seen) and _buried(seen, move) is not None


def is_evident(seen: Position, move: Move) -> bool:
    """Whether the visible cards single this move out: it is safe, forced, or worth the most."""
    worth = _merit(seen, move).worth
    if worth is Worth.GOES_UP_SAFELY:
        return True
    others = [
        other
        for other in legal_moves(seen)
        if _outcome(seen, other) != _outcome(seen, move) and not loses_in_plain_sight(seen, other)
    ]
    if others and (worth < Worth.DEALS or _buried(seen, move)):
        return False
    return all(_merit(seen, other).worth < worth for other in others)


def _outcome(seen: Position, move: Move) -> Move:
    """The same for moves that differ only in which empty pile they fill."""
    fills_a_space = move.target == TABLEAU and not seen.tableau[move.target_pile]
    return move._replace(target_pile=-1) if fills_a_space else move


def _purpose(seen: Position, moves: Sequence[Move]) -> str:
    """What the first move gains, or else what the ones after it gain before a new card shows."""
    first = _merit(seen, moves[0])
    for ahead, move in enumerate(moves[:LONGEST_PLAN]):
        merit = _merit(seen, move)
        if merit.worth > Worth.DEALS and ahead:
            return f"It is the first of {ahead + 1} moves, and the last {merit.words}."
        if merit.worth >= Worth.DEALS:
            break
        seen = play(seen, move)
    return f"It {first.words}."


def _merit(seen: Position, move: Move) -> Merit:
    if move == DEAL:
        return Merit(Worth.DEALS, _dealing(seen))
    rules, card, left = seen.rules, check(seen, move)[0], _left_behind(seen, move)
    goes_up = move.target == FOUNDATION
    host = seen.tableau[move.target_pile][-1:] if move.target == TABLEAU else ()
    if goes_up and _is_safe(seen, move, card):
        return Merit(Worth.GOES_UP_SAFELY, f"puts up the {_name(card)}, which no card needs")
    if left and not is_face_up(left[-1]):
        return Merit(Worth.TURNS_A_CARD, "turns up a card")
    empties = move.source == TABLEAU and not left
    if empties and (goes_up or host) and rules.space is not Space.NOTHING:
        return Merit(Worth.FREES_A_PILE, "frees a pile")
    after = play(seen, move)
    if left and foundation_for(after, left[-1]) is not None:
        return Merit(Worth.FREES_A_CARD, f"frees the {_name(left[-1])} to go up")
    if goes_up:
        return Merit(Worth.GOES_UP, f"puts up the {_name(card)}")
    if host and move.source == TABLEAU and _joins_a_run(seen, card, left, host[0]):
        in_suit = " in suit" if rules.group is Match.SAME_SUIT else ""
        return Merit(Worth.JOINS_A_RUN, f"makes a longer run{in_suit}")
    if move.source == WASTE:
        return Merit(Worth.PLAYS_THE_WASTE, f"brings the {_name(card)} into play")
    if opened := _opened(seen, after, move):
        return Merit(Worth.OPENS_A_MOVE, f"lets the {_name(opened)} move")
    if left:
        return Merit(Worth.NOTHING, f"uncovers the {_name(left[-1])}")
    return Merit(Worth.NOTHING, "gains nothing at once")


def _dealing(seen: Position) -> str:
    moves = [move for move in legal_moves(seen) if move != DEAL]
    if not moves:
        return "is the only move"
    if all(_merit(seen, move).worth < Worth.DEALS for move in moves):
        return "brings new cards, and no other move gains anything at once"
    return "brings a new row" if seen.rules.stock is Stock.ROW else "shows other cards"


def _left_behind(seen: Position, move: Move) -> Pile:
    return seen.tableau[move.source_pile][: -move.cards] if move.source == TABLEAU else ()


def _is_safe(seen: Position, move: Move, card: Card) -> bool:
    """Whether every card that could lie on this one is up already."""
    if move.source == WASTE and seen.rules.draw > 1:  # It would change what later passes show.
        return False
    return all(
        (RANK[top] if top else 0) >= RANK[card] - 1
        for slot, top in enumerate(seen.foundations)
        if _suits_match(seen.rules.build, SUITS[slot % len(SUITS)], card[1])
    )


def _suits_match(match: Match, suit: str, other: str) -> bool:
    if match is Match.OTHER_COLOUR:
        return is_red(suit) != is_red(other)
    return match is Match.ANY_SUIT or (match is Match.SAME_SUIT and suit == other)


def _joins_a_run(seen: Position, card: Card, left: Pile, host: Card) -> bool:
    def holds(under: Card) -> bool:
        return RANK[under] == RANK[card] + 1 and _suits_match(seen.rules.group, under[1], card[1])

    return holds(host) and not (left and holds(left[-1]))


def _opened(seen: Position, after: Position, move: Move) -> Card | None:
    """Another card that had no move, and has one afterwards."""

    def movable(position: Position) -> list[Card]:
        moves = (other for other in legal_moves(position) if other.source in (TABLEAU, WASTE))
        return [check(position, other)[0] for other in moves]

    could = {*movable(seen), *check(seen, move)}
    return next((card for card in movable(after) if card not in could), None)


def _is_burial_final(seen: Position) -> bool:
    """In Stewart a card that has been built on its host can leave only for its foundation."""
    return seen.rules.build is Match.SAME_SUIT and seen.rules.space is Space.NOTHING


def _buried(seen: Position, move: Move) -> str | None:
    """The name of a known card that the move shuts in, and that is needed before the moved one."""
    if move.target != TABLEAU:
        return None
    card, pile = check(seen, move)[0], seen.tableau[move.target_pile]
    lower = [FACE_UP[c] for c in pile if c != HIDDEN and RANK[FACE_UP[c]] < RANK[card]]
    if _is_burial_final(seen):
        needed = [under for under in lower if under[1] == card[1]]
    else:
        needed = [under for under in lower if foundation_for(seen, under) is not None]
    return _name(needed[-1]) if needed else None


def _placed(seen: Position, move: Move) -> str:
    card = _name(check(seen, move)[0])
    if move.target == FOUNDATION:
        return f"{card} to the foundation"
    pile = seen.tableau[move.target_pile]
    return f"{card} on the {_name(pile[-1])}" if pile else f"{card} to an empty pile"


def _name(card: Card) -> str:
    return card[0].replace("T", "10") + SUIT_SIGNS[card[1]]

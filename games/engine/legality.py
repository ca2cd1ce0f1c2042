"""Which moves a position allows, and why it refuses the others."""

from collections.abc import Iterator
from itertools import pairwise

from games.engine.cards import BELOW, DECK, KING, RANK, SUITS, Card, Pile, is_face_up, is_red
from games.engine.moves import DEAL, FOUNDATION, TABLEAU, UNDO, WASTE, Move
from games.engine.position import Position
from games.engine.rules import Match, Rules, Space, Stock


class IllegalMove(ValueError):
    """A well-formed move that the position does not allow. The reason names no card."""


def _hosts(card: Card, match: Match) -> frozenset[Card]:
    return frozenset(
        host
        for host in DECK
        if RANK[host] == RANK[card] + 1
        and (
            match is Match.ANY_SUIT
            or (match is Match.SAME_SUIT and host[1] == card[1])
            or (match is Match.OTHER_COLOUR and is_red(host) != is_red(card))
        )
    )


# The face-up cards that each card may lie on.
_HOSTS = {match: {card: _hosts(card, match) for card in DECK} for match in Match}


def foundation_for(position: Position, card: Card) -> int | None:
    """The lowest-numbered foundation that accepts a card."""
    for slot in range(SUITS.index(card[1]), len(position.foundations), len(SUITS)):
        if position.foundations[slot] == BELOW[card]:
            return slot
    return None


def can_deal(position: Position) -> bool:
    return bool(position.stock or (position.waste and position.rules.stock is Stock.WASTE))


def _takes(rules: Rules, pile: Pile, card: Card, cards: int) -> bool:
    """Whether a pile takes a run of so many cards that starts with this one."""
    if pile:
        return pile[-1] in _HOSTS[rules.build][card]
    return (
        rules.space is Space.ANYTHING
        or (rules.space is Space.ONE_CARD and cards == 1)
        or (rules.space is Space.KING and RANK[card] == KING)
    )


def _lifted(position: Position, move: Move) -> Pile:
    rules = position.rules
    if move.source == WASTE:
        pile = position.waste
    elif move.source == TABLEAU and move.source_pile < len(position.tableau):
        pile = position.tableau[move.source_pile]
    elif move.source == FOUNDATION and move.source_pile < len(position.foundations):
        if not rules.take_back:
            raise IllegalMove("Cards do not come back from a foundation in this game.")
        top = position.foundations[move.source_pile]
        pile = (top,) if top else ()
    else:
        raise IllegalMove("There is no such pile to move from.")
    if move.cards > len(pile):
        raise IllegalMove(
            "That pile does not have so many cards." if pile else "That pile is empty."
        )
    run = pile[-move.cards :]
    if move.cards > 1:
        if not all(map(is_face_up, run)):
            raise IllegalMove("A face-down card cannot move.")
        if not all(under in _HOSTS[rules.group][over] for under, over in pairwise(run)):
            raise IllegalMove("Those cards do not move together.")
    return run


def check(position: Position, move: Move) -> Pile:
    """The cards that a legal move lifts (none for `deal`). Raises IllegalMove for any other."""
    if position.is_won:
        raise IllegalMove("The game is won.")
    if move == UNDO:
        raise IllegalMove("A position has no move to take back.")
    if move == DEAL:
        if not can_deal(position):
            raise IllegalMove("There is nothing left to deal.")
        return ()
    run = _lifted(position, move)
    if move.target == FOUNDATION:
        if foundation_for(position, run[0]) is None:
            raise IllegalMove("No foundation takes that card yet.")
    elif move.target_pile >= len(position.tableau):
        raise IllegalMove("There is no such pile to move to.")
    elif not _takes(position.rules, position.tableau[move.target_pile], run[0], len(run)):
        raise IllegalMove("That pile does not take that card.")
    return run


def _liftable(position: Position) -> Iterator[tuple[str, int, Card, int]]:
    """Each run that can be lifted, as its source, its pile, its first card and its length."""
    hosts = _HOSTS[position.rules.group]
    for index, pile in enumerate(position.tableau):
        for cards in range(1, len(pile) + 1):
            yield TABLEAU, index, pile[-cards], cards
            if cards == len(pile) or pile[-cards - 1] not in hosts[pile[-cards]]:
                break
    if position.waste:
        yield WASTE, 0, position.waste[-1], 1
    if position.rules.take_back:
        for slot, top in enumerate(position.foundations):
            if top:
                yield FOUNDATION, slot, top, 1


def legal_moves(position: Position) -> Iterator[Move]:
    """Every legal move, pointless ones included. Never `undo`."""
    if position.is_won:
        return
    if can_deal(position):
        yield DEAL
    rules = position.rules
    tops = {pile[-1] for pile in position.tableau if pile}
    open_space = rules.space is not Space.NOTHING and not all(position.tableau)
    for source, index, card, cards in _liftable(position):
        if cards == 1 and source != FOUNDATION and foundation_for(position, card) is not None:
            yield Move(source, index, FOUNDATION)
        if open_space or not tops.isdisjoint(_HOSTS[rules.build][card]):
            for target, pile in enumerate(position.tableau):
                if _takes(rules, pile, card, cards):
                    yield Move(source, index, TABLEAU, target, cards)


def is_stuck(position: Position) -> bool:
    return not position.is_won and next(legal_moves(position), None) is None

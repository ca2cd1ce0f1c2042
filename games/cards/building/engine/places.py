"""The kinds of pile: what each gives up, what it takes, and how a position holds its cards."""

from itertools import pairwise
from typing import Any

from games.cards.building.engine.moves import CELL, FOUNDATION, TABLEAU, WASTE
from games.cards.building.engine.position import Position
from games.cards.building.rules import Goal, Match, Rules, Space
from games.cards.engine.cards import BELOW, DECK, KING, RANK, SUITS, Card, Pile, is_face_up, is_red
from games.cards.engine.moves import IllegalMove, Move


def suits_match(match: Match, suit: str, other: str) -> bool:
    if match is Match.OTHER_COLOUR:
        return is_red(suit) != is_red(other)
    return match is Match.ANY_SUIT or (match is Match.SAME_SUIT and suit == other)


def _hosts(card: Card, match: Match) -> frozenset[Card]:
    higher = (host for host in DECK if RANK[host] == RANK[card] + 1)
    return frozenset(host for host in higher if suits_match(match, host[1], card[1]))


# The face-up cards that each card may lie on.
HOSTS = {match: {card: _hosts(card, match) for card in DECK} for match in Match}

_NO_SOURCE = "There is no such pile to move from."
_BY_HAND = Goal.CARDS  # Looked up once, since that takes as long as the rest of a check.


def foundation_for(position: Position, card: Card) -> int | None:
    """The lowest-numbered foundation that accepts a card."""
    if position.rules.goal is _BY_HAND:
        for slot in range(SUITS.index(card[1]), len(position.foundations), len(SUITS)):
            if position.foundations[slot] == BELOW[card]:
                return slot
    return None


def takes(rules: Rules, pile: Pile, card: Card, cards: int) -> bool:
    """Whether a pile takes a run of so many cards that starts with this one, given the room."""
    if pile:
        return pile[-1] in HOSTS[rules.build][card]
    return (
        rules.space is Space.ANYTHING
        or (rules.space is Space.ONE_CARD and cards == 1)
        or (rules.space is Space.KING and RANK[card] == KING)
    )


def longest_move(position: Position, target: int) -> int:
    """The most cards that there is room to move together to a pile of the tableau."""
    if not position.cells:
        return KING
    spaces = position.tableau.count(()) - (not position.tableau[target])
    return (1 + position.cells.count(None)) << spaces


def _replaced(piles: tuple[Any, ...], index: int, pile: object) -> tuple[Any, ...]:
    changed = list(piles)
    changed[index] = pile
    return tuple(changed)


class Place:
    """A kind of pile. `held` is the field of a position that has all the piles of the kind."""

    def __init__(self, field: str) -> None:
        self.field = Position._fields.index(field)

    def top(self, held: Any, index: int, cards: int) -> Pile:
        """The last so many cards of a pile, or all that it has."""
        if index >= len(held):
            raise IllegalMove(_NO_SOURCE)
        return (held[index],) if held[index] else ()

    def lift(self, position: Position, move: Move) -> Pile:
        """The cards that a move takes from here. Raises IllegalMove."""
        if run := self.top(position[self.field], move.source_pile, move.cards):
            return run
        raise IllegalMove("That pile is empty.")

    def land(self, position: Position, move: Move, run: Pile) -> int:
        """Which of the piles a move puts its cards on. Raises IllegalMove."""
        raise IllegalMove("No card goes there.")

    def take(self, held: Any, index: int, run: Pile) -> Any:
        return _replaced(held, index, None)

    def put(self, held: Any, index: int, run: Pile) -> Any:
        return _replaced(held, index, run[0])


class _Tableau(Place):
    def top(self, held: tuple[Pile, ...], index: int, cards: int) -> Pile:
        return held[index][-cards:]

    def lift(self, position: Position, move: Move) -> Pile:
        _, index, _, _, cards = move
        if index >= len(position.tableau):
            raise IllegalMove(_NO_SOURCE)
        run = position.tableau[index][-cards:]
        if len(run) < cards:
            raise IllegalMove(
                "That pile does not have so many cards." if run else "That pile is empty."
            )
        if cards > 1:
            if not all(map(is_face_up, run)):
                raise IllegalMove("A face-down card cannot move.")
            hosts = HOSTS[position.rules.group]
            if not all(under in hosts[over] for under, over in pairwise(run)):
                raise IllegalMove("Those cards do not move together.")
        return run

    def land(self, position: Position, move: Move, run: Pile) -> int:
        _, _, _, target, cards = move
        if target >= len(position.tableau):
            raise IllegalMove("There is no such pile to move to.")
        if not takes(position.rules, position.tableau[target], run[0], cards):
            raise IllegalMove("That pile does not take that card.")
        if cards > 1 and cards > (most := longest_move(position, target)):
            room = "one card" if most == 1 else f"{most} cards"
            raise IllegalMove(f"There is room to move only {room} there.")
        return target

    def take(self, held: tuple[Pile, ...], index: int, run: Pile) -> tuple[Pile, ...]:
        piles = list(held)
        piles[index] = piles[index][: -len(run)]
        return tuple(piles)

    def put(self, held: tuple[Pile, ...], index: int, run: Pile) -> tuple[Pile, ...]:
        piles = list(held)
        piles[index] += run
        return tuple(piles)


class _Waste(Place):
    def top(self, held: Pile, index: int, cards: int) -> Pile:
        return held[-1:]

    def take(self, held: Pile, index: int, run: Pile) -> Pile:
        return held[:-1]

    def put(self, held: Pile, index: int, run: Pile) -> Pile:
        return held + run


class _Foundations(Place):
    def lift(self, position: Position, move: Move) -> Pile:
        if not position.rules.take_back:
            raise IllegalMove("Cards do not come back from a foundation in this game.")
        return super().lift(position, move)

    def land(self, position: Position, move: Move, run: Pile) -> int:
        if (slot := foundation_for(position, run[0])) is not None:
            return slot
        if position.rules.goal is Goal.RUNS:
            raise IllegalMove("Only a whole run goes to a foundation, and it goes by itself.")
        raise IllegalMove("No foundation takes that card yet.")

    def take(self, held: Any, index: int, run: Pile) -> Any:
        return _replaced(held, index, BELOW[run[0]])


class _Cells(Place):
    def land(self, position: Position, move: Move, run: Pile) -> int:
        if None in position.cells:
            return position.cells.index(None)
        raise IllegalMove("Every cell is full." if position.cells else "This game has no cells.")


PLACES = {
    TABLEAU: _Tableau("tableau"),
    WASTE: _Waste("waste"),
    FOUNDATION: _Foundations("foundations"),
    CELL: _Cells("cells"),
}


def carry(
    position: Position, run: Pile, source: Place, source_pile: int, target: Place, target_pile: int
) -> Position:
    """Takes a run from one pile and puts it on another, whatever the rules say."""
    fields = list(position)
    fields[source.field] = source.take(fields[source.field], source_pile, run)
    fields[target.field] = target.put(fields[target.field], target_pile, run)
    return tuple.__new__(Position, fields)  # As `Position(*fields)`, in a third of the time.


def turn_top(position: Position, index: int, side: dict[Card, Card]) -> Position:
    """Turns the last card of a pile of the tableau to one side: FACE_UP or FACE_DOWN."""
    rules, tableau, *rest = position
    pile = tableau[index]
    turned = _replaced(tableau, index, (*pile[:-1], side[pile[-1]]))
    return tuple.__new__(Position, (rules, turned, *rest))

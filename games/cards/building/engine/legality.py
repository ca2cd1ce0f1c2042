"""Which moves a position allows, and why it refuses the others."""

from collections.abc import Iterator

from games.cards.building.engine.moves import CELL, FOUNDATION, TABLEAU, WASTE
from games.cards.building.engine.places import HOSTS, PLACES, longest_move, takes
from games.cards.building.engine.places import foundation_for as foundation_for
from games.cards.building.engine.position import Position
from games.cards.building.rules import Space, Stock
from games.cards.engine.cards import Card, Pile
from games.cards.engine.moves import DEAL, UNDO, IllegalMove, Move


def _deal_refusal(position: Position) -> str:
    rules, tableau = position.rules, position.tableau
    if not (position.stock or (position.waste and rules.stock is Stock.WASTE)):
        return "There is nothing left to deal."
    if rules.spaces_stop_rows and not all(tableau) and sum(map(len, tableau)) >= len(tableau):
        return "Every pile needs a card before a row is dealt."
    return ""


def can_deal(position: Position) -> bool:
    return not _deal_refusal(position)


def check(position: Position, move: Move) -> Pile:
    """The cards that a legal move lifts (none for `deal`). Raises IllegalMove for any other."""
    return judge(position, move)[0]


def judge(position: Position, move: Move) -> tuple[Pile, int]:
    """As `check`, with the number of the pile, foundation or cell on which the cards land."""
    if position.is_won:
        raise IllegalMove("The game is won.")
    if move.target:
        if move.source not in PLACES or move.target not in PLACES:
            raise IllegalMove("That is a move of another game.")
        run = PLACES[move.source].lift(position, move)
        return run, PLACES[move.target].land(position, move, run)
    if move == UNDO:
        raise IllegalMove("A position has no move to take back.")
    if refusal := _deal_refusal(position):
        raise IllegalMove(refusal)
    return (), 0


def _liftable(position: Position) -> Iterator[tuple[str, int, Card, int]]:
    """Each run that can be lifted, as its source, its pile, its first card and its length."""
    hosts = HOSTS[position.rules.group]
    for index, pile in enumerate(position.tableau):
        for cards in range(1, len(pile) + 1):
            yield TABLEAU, index, pile[-cards], cards
            if cards == len(pile) or pile[-cards - 1] not in hosts[pile[-cards]]:
                break
    if position.waste:
        yield WASTE, 0, position.waste[-1], 1
    for cell, card in enumerate(position.cells):
        if card:
            yield CELL, cell, card, 1
    if position.rules.take_back:
        for slot, top in enumerate(position.foundations):
            if top:
                yield FOUNDATION, slot, top, 1


def legal_moves(position: Position) -> Iterator[Move]:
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
        if open_space or not tops.isdisjoint(HOSTS[rules.build][card]):
            for target, pile in enumerate(position.tableau):
                if takes(rules, pile, card, cards) and (
                    cards == 1 or cards <= longest_move(position, target)
                ):
                    yield Move(source, index, TABLEAU, target, cards)
    if None in position.cells:
        yield from (Move(TABLEAU, at, CELL) for at, pile in enumerate(position.tableau) if pile)


def placement(position: Position, move: Move) -> tuple[Card, str] | None:
    if not (run := check(position, move)):
        return None
    host = "".join(position.tableau[move.target_pile][-1:])
    return run[0], host if move.target == TABLEAU else move.target

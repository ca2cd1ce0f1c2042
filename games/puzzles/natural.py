"""Natural play: the move that looks best to someone who does not think ahead.

Every card is face up and there is no stock. Nothing here depends on the order of piles or cells.
"""

from collections.abc import Iterator

from games.cards.building.engine.legality import check, foundation_for, legal_moves
from games.cards.building.engine.moves import CELL, FOUNDATION, TABLEAU
from games.cards.building.engine.places import HOSTS
from games.cards.building.engine.position import Position
from games.cards.building.engine.safety import is_safe
from games.cards.building.engine.steps import play
from games.cards.building.rules import Goal, Rules
from games.cards.engine.cards import RANK, Card, Pile
from games.cards.engine.moves import Move

# A move, and then the safe cards that go up by themselves.
Turn = list[Move]


def has_puzzles(rules: object) -> bool:
    """Natural play, and so a refutation, is about the next card that a foundation needs."""
    return isinstance(rules, Rules) and rules.goal is Goal.CARDS


def goes_up(position: Position, card: Card) -> bool:
    return foundation_for(position, card) is not None


def _playable(position: Position) -> Iterator[tuple[str, int, Card]]:
    """The last card of each pile, and the card in each cell, with where it lies."""
    yield from ((TABLEAU, at, pile[-1]) for at, pile in enumerate(position.tableau) if pile)
    yield from ((CELL, at, card) for at, card in enumerate(position.cells) if card)


def settle(position: Position) -> tuple[Position, list[Move]]:
    """The position once every safe card has gone up, and the moves that took them."""
    moves: list[Move] = []
    while True:
        for source, index, card in _playable(position):
            if is_safe(position, card):
                moves.append(Move(source, index, FOUNDATION))
                position = play(position, moves[-1])
                break
        else:
            return position, moves


def take_turn(position: Position, move: Move) -> tuple[Position, Turn]:
    """Raises IllegalMove."""
    settled, automatic = settle(play(position, move))
    return settled, [move, *automatic]


def _appeal(position: Position, move: Move) -> tuple[int, Pile, Pile, int] | None:
    """How good a move looks, and what breaks a tie. None if it gets the player no further."""
    if move.source == FOUNDATION:
        return None
    pile = position.tableau[move.source_pile] if move.source == TABLEAU else check(position, move)
    if move.target == FOUNDATION:
        return 1000 - RANK[pile[-1]], pile, (), 1
    target = position.tableau[move.target_pile] if move.target == TABLEAU else ()
    left, card = pile[: -move.cards], pile[-move.cards]
    if not left:  # It empties a pile or a cell.
        return (60, pile, target, move.cards) if target else None
    host, frees = left[-1], goes_up(position, left[-1])
    if host in HOSTS[position.rules.build][card] and not frees:
        return None
    # It digs for a card that is low and near the top.
    points = 100 * frees - 3 * min(RANK[each] + depth for depth, each in enumerate(reversed(left)))
    if target:
        buries = min(RANK[each] for each in target) < RANK[card]
        points += 50 - 8 * buries + (target[-1][1] == card[1])
    return points + (move.target == CELL), pile, target, move.cards  # A space is worth more.


def natural_move(position: Position) -> Move | None:
    appeals = {move: worth for move in legal_moves(position) if (worth := _appeal(position, move))}
    return max(appeals, key=appeals.__getitem__, default=None)


def play_on(position: Position) -> tuple[Position, list[Turn]]:
    """Where natural play ends, and how. Each move sends a card up or leaves the piles tidier."""
    turns = []
    while move := natural_move(position):
        position, turn = take_turn(position, move)
        turns.append(turn)
    return position, turns

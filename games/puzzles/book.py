"""A puzzle's book: every position that a player can reach and still win.

A position is in the book as it is once its safe cards have gone up. Any other that is one move from
the book has been proved lost.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from hashlib import blake2b
from typing import NamedTuple

from games.cards.building.engine.legality import legal_moves
from games.cards.building.engine.moves import TABLEAU
from games.cards.building.engine.position import Position
from games.cards.engine.cards import RANK, Card
from games.cards.engine.moves import IllegalMove, Move
from games.puzzles.natural import Turn, goes_up, play_on, take_turn

# By each position's key, the fewest moves that are still to be found. At 0 it is solved.
Book = dict[str, int]


class Goal(StrEnum):
    WIN = auto()  # Where the book ends, natural play wins, if any card is left.
    # Empty a pile, with the game still won. From there the ways to win are too many to list.
    SPACE = auto()
    CELL = auto()  # Free a cell, likewise.


def key_of(position: Position) -> str:
    """The same whatever the order of the piles. Books are stored by it, so it must not change.

    The cells need no part in it: they hold the cards that are nowhere else.
    """
    piles = " ".join(sorted("".join(pile) for pile in position.tableau))
    tops = "".join(sorted(filter(None, position.foundations)))
    return blake2b(f"{piles}/{tops}".encode(), digest_size=8).hexdigest()


class Status(StrEnum):
    PLAYING = auto()
    SOLVED = auto()
    FAILED = auto()


class Judgement(NamedTuple):
    status: Status
    position: Position
    last_turn: Turn


def judge(start: Position, book: Book, moves: Sequence[Move]) -> Judgement:
    """The moves are the player's own, without the automatic ones. Raises IllegalMove."""
    judgement = Judgement(Status.PLAYING, start, [])
    for move in moves:
        if judgement.status is not Status.PLAYING:
            raise IllegalMove("The puzzle is over.")
        position, turn = take_turn(judgement.position, move)
        to_go = book.get(key_of(position))
        status = Status.FAILED if to_go is None else Status.PLAYING if to_go else Status.SOLVED
        judgement = Judgement(status, position, turn)
    return judgement


def solution(position: Position, book: Book) -> tuple[Position, list[Turn]]:
    """A shortest way from a position of the book to the goal."""
    turns = []
    while to_go := book[key_of(position)]:
        options = (take_turn(position, move) for move in legal_moves(position))
        position, turn = next(each for each in options if book.get(key_of(each[0])) == to_go - 1)
        turns.append(turn)
    return position, turns


class Refutation(NamedTuple):
    turns: list[Turn]
    buried: Card  # A card that a foundation needs next, and that this play has not reached.
    pile: int


def refute(lost: Position, wrong: Move) -> Refutation:
    """Plays on from a lost position. It blames a card under the wrong move's, if there is one."""
    end, turns = play_on(lost)
    covered = wrong.target_pile if wrong.target == TABLEAU else None
    _, _, pile, card = min(
        (index != covered, RANK[card], index, card)
        for index, cards in enumerate(end.tableau)
        for card in cards
        if goes_up(end, card)
    )
    return Refutation(turns, card, pile)

"""What a line of moves comes to in a puzzle. It reads the book, and stores nothing."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from games.cards.engine.legality import IllegalMove
from games.cards.engine.moves import Move
from games.cards.engine.position import Position
from games.puzzles.book import Book, key_of
from games.puzzles.natural import Turn, take_turn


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

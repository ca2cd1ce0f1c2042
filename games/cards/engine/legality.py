"""Which moves a position allows."""

from collections.abc import Iterator

from games.cards.engine.moves import IllegalMove as IllegalMove
from games.cards.engine.moves import Move
from games.cards.engine.position import Position


def legal_moves(position: Position) -> Iterator[Move]:
    """Every legal move, pointless ones included. Never `undo`."""
    return position.rules.engine.legal_moves(position)


def is_stuck(position: Position) -> bool:
    return not position.is_won and next(legal_moves(position), None) is None

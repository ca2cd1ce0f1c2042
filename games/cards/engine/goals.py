"""The score."""

from games.cards.engine.position import Position


def score_of(position: Position) -> int:
    """Only a win scores `rules.cards`."""
    return position.rules.engine.score_of(position)

"""The only way from a position to a player."""

from games.cards.engine.cards import HIDDEN as HIDDEN
from games.cards.engine.cards import Card
from games.cards.engine.family import Step, Written
from games.cards.engine.history import History
from games.cards.engine.position import Position


def view(position: Position) -> Written:
    """What the player at the table sees."""
    return position.rules.engine.view(position)


def cards_shown(before: Position, step: Step) -> list[Card]:
    """The hidden cards that a step turned up."""
    return before.rules.engine.cards_shown(before, step)


def way_back(history: History) -> dict[str, object]:
    """What a player needs, besides the view, to work out where each undo leads.

    That is `steps`, which name no card, and `seen_stock`.
    """
    return history.position.rules.engine.way_back(history.position, history.standing)


def silhouette(position: Position) -> list[int]:
    """What a rival sees: the height of each pile, or nothing if that would give cards away."""
    return position.rules.engine.silhouette(position)

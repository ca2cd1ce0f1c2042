"""The only way from a position to a player. Each answer is built from what may be seen."""

from games.engine.cards import is_face_up
from games.engine.history import History
from games.engine.moves import DEAL
from games.engine.notation import Written
from games.engine.position import Position

HIDDEN = "??"


def view(position: Position) -> Written:
    """What the player at the table sees."""
    return {
        "variant": position.rules.id,
        "tableau": [
            [card if is_face_up(card) else HIDDEN for card in pile] for pile in position.tableau
        ],
        "foundations": list(position.foundations),
        "stock": [HIDDEN] * len(position.stock),
        "waste": list(position.waste),
    }


def way_back(history: History) -> dict[str, object]:
    """What a player needs, besides the view, to work out where each undo leads.

    The steps name no card. Once the waste has been turned over, all of the stock has been seen.
    """
    steps = history.standing
    seen = any(step.move == DEAL and not step.turned_up for step in steps)
    return {
        "steps": [[str(step.move), step.turned_up, step.foundation] for step in steps],
        "seen_stock": list(history.position.stock) if seen else None,
    }


def silhouette(position: Position) -> list[int]:
    """What a rival sees: the height of each pile."""
    return [len(pile) for pile in position.tableau]

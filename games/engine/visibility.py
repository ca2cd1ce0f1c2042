"""The only way from a position to a player. Each answer is built from what may be seen."""

from games.engine.cards import is_face_up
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


def silhouette(position: Position) -> list[int]:
    """What a rival sees: the height of each pile."""
    return [len(pile) for pile in position.tableau]

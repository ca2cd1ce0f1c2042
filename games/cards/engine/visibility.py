"""The only way from a position to a player. Each answer is built from what may be seen."""

from games.cards.engine.cards import FACE_UP, Card, is_face_up
from games.cards.engine.history import History
from games.cards.engine.moves import DEAL
from games.cards.engine.notation import Written
from games.cards.engine.position import Position
from games.cards.engine.steps import Step

HIDDEN = "??"


def view(position: Position) -> Written:
    """What the player at the table sees."""
    seen: Written = {
        "variant": position.rules.id,
        "tableau": [
            [card if is_face_up(card) else HIDDEN for card in pile] for pile in position.tableau
        ],
        "foundations": list(position.foundations),
        "stock": [HIDDEN] * len(position.stock),
        "waste": list(position.waste),
    }
    if position.cells:
        seen["cells"] = list(position.cells)
    return seen


def cards_shown(before: Position, step: Step) -> list[Card]:
    """The hidden cards that a step turned up: its move's own, then those under its departures."""
    piles = [each.pile for each in step.departures if each.turned_up]
    if step.move == DEAL:
        dealt = list(before.stock[: step.turned_up])
    else:
        dealt, piles = [], [step.move.source_pile] * step.turned_up + piles
    hidden = ([card for card in before.tableau[pile] if not is_face_up(card)] for pile in piles)
    return dealt + [FACE_UP[cards[-1]] for cards in hidden]


def way_back(history: History) -> dict[str, object]:
    """What a player needs, besides the view, to work out where each undo leads.

    The steps name no card. Once the waste has been turned over, all of the stock has been seen.
    """
    steps = history.standing
    seen = any(step.move == DEAL and not step.turned_up for step in steps)
    return {
        "steps": list(map(_written_step, steps)),
        "seen_stock": list(history.position.stock) if seen else None,
    }


def _written_step(step: Step) -> list[object]:
    written: list[object] = [str(step.move), step.turned_up, step.slot]
    departures = [[pile, int(turned_up), slot] for pile, turned_up, slot in step.departures]
    return [*written, departures] if departures else written


def silhouette(position: Position) -> list[int]:
    """What a rival sees: the height of each pile."""
    return [len(pile) for pile in position.tableau]

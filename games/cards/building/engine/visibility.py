"""What a player may see. Each answer is built from that, and not by taking secrets out."""

from collections.abc import Sequence

from games.cards.building.engine.position import Position
from games.cards.building.engine.steps import Step
from games.cards.engine.cards import FACE_UP, HIDDEN, Card, is_face_up
from games.cards.engine.family import Written
from games.cards.engine.moves import DEAL


def view(position: Position) -> Written:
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


def way_back(position: Position, steps: Sequence[Step]) -> dict[str, object]:
    """Once the waste has been turned over, all of the stock has been seen."""
    seen = any(step.move == DEAL and not step.turned_up for step in steps)
    return {
        "steps": list(map(_written_step, steps)),
        "seen_stock": list(position.stock) if seen else None,
    }


def _written_step(step: Step) -> list[object]:
    written: list[object] = [str(step.move), step.turned_up, step.slot]
    departures = [[pile, int(turned_up), slot] for pile, turned_up, slot in step.departures]
    return [*written, departures] if departures else written


def silhouette(position: Position) -> list[int]:
    """What a rival sees: the height of each pile."""
    return [len(pile) for pile in position.tableau]

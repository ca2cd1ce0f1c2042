"""What takes a person thought in these games, for a rival's pace and slips."""

from games.cards.building.engine.goals import holds_whole_run
from games.cards.building.engine.legality import legal_moves
from games.cards.building.engine.moves import FOUNDATION, TABLEAU
from games.cards.building.engine.position import Position
from games.cards.building.rules import Goal, Rules, Stock
from games.cards.engine.cards import is_face_up
from games.cards.engine.moves import DEAL, Move

# A game without a stock has few choices, each of which may lose it, so each is weighed longer.
# Cells make the choices many again, and most of them steps of one plan.
CARE_WITHOUT_STOCK, CARE_WITH_CELLS = 6, 2


def is_routine(seen: Position, move: Move) -> bool:
    return move.target == FOUNDATION or (move == DEAL and seen.rules.draw > 0)


def options(seen: Position) -> list[Move]:
    """One move for each thing that a player might pick up, cards on foundations aside."""
    moves = (move for move in legal_moves(seen) if move.source != FOUNDATION)
    return list({(move.source, move.source_pile, move.cards): move for move in moves}.values())


def shows_nothing(seen: Position, move: Move) -> bool:
    if move.source != TABLEAU or move.target != TABLEAU:
        return False
    source, target = seen.tableau[move.source_pile], seen.tableau[move.target_pile]
    left, lifted = source[: -move.cards], source[-move.cards :]
    if seen.rules.goal is Goal.RUNS and holds_whole_run(target + lifted):
        return False
    return not left or is_face_up(left[-1])


def care(rules: Rules) -> int:
    if rules.stock is not Stock.NONE:
        return 1
    return CARE_WITH_CELLS if rules.cells else CARE_WITHOUT_STOCK

"""An exhaustive search on the engine, with no pruning at all, to hold the solver against."""

from games.cards.engine.legality import legal_moves
from games.cards.engine.steps import play
from games.cards.solver.verdict import Outcome


def explore(start, should_stop, allowed=lambda move: True):
    """The result, and how many positions were seen. `should_stop` is given that number."""
    seen, waiting = {start[1:]}, [start]
    while waiting:
        if should_stop(len(seen)):
            return Outcome.UNKNOWN, len(seen)
        position = waiting.pop()
        if position.is_won:
            return Outcome.WON, len(seen)
        children = [play(position, move) for move in legal_moves(position) if allowed(move)]
        for child in sorted(children, key=lambda child: child.cards_up):
            if child[1:] not in seen:
                seen.add(child[1:])
                waiting.append(child)
    return Outcome.LOST, len(seen)

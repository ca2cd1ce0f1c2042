"""Which way of playing each game gets."""

from games.cards.building.computer import klondike, spider, stewart
from games.cards.building.computer.levels import STRENGTHS
from games.cards.building.computer.planning import LAST_EFFORT, blind_board, planner_for
from games.cards.building.computer.planning import plan as tidy
from games.cards.building.rules import Goal, Rules, Stock
from games.cards.building.solver.memory import line_to
from games.cards.building.solver.translate import engine_moves
from games.cards.computer.sight import Sight, deduced, unseen
from games.cards.engine.cards import HIDDEN
from games.cards.engine.moves import DEAL, Move
from games.cards.solver.solve import solve


def plan(sight: Sight, level: int, seed: int) -> list[Move]:
    now, strength = deduced(sight.now), STRENGTHS[level]
    can_deal = HIDDEN in now.stock or bool(now.stock and not now.rules.draw)
    if stewart.is_in_suit(now.rules):
        return stewart.plan(sight, strength.guesses, seed)
    if not strength.misjudgment and not unseen(now):
        if moves := solve(now, max_nodes=strength.room * LAST_EFFORT).moves:
            return list(moves)
    elif strength.turns and now.rules.draw:
        if can_deal:
            return [DEAL]
        if line := klondike.best_plan(now, strength.turns)[1]:
            return list(engine_moves(now.rules, line))
    planner = planner_for(now.rules, strength.room, strength.misjudgment)
    if now.rules.goal is Goal.RUNS:
        return list(engine_moves(now.rules, spider.best_line(now, planner, seed)))
    line = line_to(planner.memory, tidy(blind_board(now), planner, seed))
    return list(engine_moves(now.rules, line)) or [DEAL] * can_deal


def levels_tried(rules: Rules) -> tuple[int, ...]:
    """A stronger one would cost more than the next shuffle does, but where few can be won."""
    return (2, 4, 3, 1) if stewart.is_in_suit(rules) else (2, 3, 1)


def budget(rules: Rules) -> int:
    return 200_000 if rules.stock is Stock.ROW else 30_000  # Beams need more.

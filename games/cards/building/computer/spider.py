"""Spider: each plan is the one that the learned weights like best, with the row that follows it."""

from games.cards.building.computer.planning import Planner, blind_board, plan, step_to_row
from games.cards.building.engine.position import Position
from games.cards.building.solver.memory import line_to
from games.cards.building.solver.moves import DEAL_ROW


def best_line(position: Position, planner: Planner, seed: int) -> list[int]:
    """The board's moves as far as the next card or row. With neither in reach, they only tidy."""
    board = blind_board(position)
    line = line_to(planner.memory, plan(board, planner, seed))
    while DEAL_ROW not in line[-1:] and (move := step_to_row(board, planner)):
        line.append(move)
    return line

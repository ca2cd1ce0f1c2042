"""Searches for a game's taste: `python -m benchmarks.computer.tune carlton`."""

import argparse
from collections.abc import Iterable

from benchmarks.solver.tune import evolve
from games.cards.building.computer.planning import (
    Planner,
    blind_board,
    cards_by_place,
    planner_for,
    play_out,
)
from games.cards.building.computer.tastes import taste_for
from games.cards.building.engine.position import Position
from games.cards.building.solver.board import FOUNDATION
from games.cards.building.solver.weights import Weights
from games.cards.computer.sight import first_sight
from games.cards.engine.rules import rules_for
from games.cards.engine.shuffle import deal
from games.cards.engine.visibility import view


def loss(position: Position, taste: Weights, planner: Planner) -> float:
    """Half for losing, and half for the cards left, which tell losses apart."""
    board = blind_board(first_sight(view(position)).now._replace(stock=position.stock), taste)
    won = play_out(board, planner, cards_by_place(position), 0)
    return float(1 - (won + board["size"][FOUNDATION:].sum() / position.rules.cards) / 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", type=rules_for)
    parser.add_argument("--generations", type=int, default=15)
    parser.add_argument("--deals", type=int, default=150)
    parser.add_argument("--room", type=int, default=300)
    options = parser.parse_args()
    planner = planner_for(options.variant, options.room)

    def judge(generation: int, tastes: list[Weights]) -> Iterable[list[float]]:
        for number in range(options.deals):
            position = deal(options.variant, f"taste-{generation}-{number}")
            yield [loss(position, taste, planner) for taste in tastes]

    evolve(taste_for(options.variant), options.generations, judge)


if __name__ == "__main__":
    main()

"""Learns Klondike's weights by playing: `python -m benchmarks.computer.train klondike-3`.

Temporal-difference learning, on new shuffles. It carries on from the stored weights.
"""

import argparse
from math import exp

import numpy as np
from numba import njit
from numpy.typing import NDArray

from games.computer.features import MOST_FEATURES, ONE, list_features
from games.computer.klondike import ROOM, values_file
from games.computer.planning import (
    Planner,
    blind_board,
    cards_by_place,
    new_planner,
    plan,
    play_out,
    turn_up,
)
from games.computer.sight import first_sight
from games.engine.rules import rules_for
from games.engine.shuffle import deal
from games.engine.visibility import view
from games.solver.board import Board, is_won
from games.solver.packing import Bytes

TRACE = 0.6  # How much of a position's target comes from later than the next one.
MOST_TURNS, REPORT_EVERY = 21, 5000


@njit
def learn(
    board: Board, planner: Planner, cards: Bytes, seen: NDArray[np.int64], rate: float
) -> bool:
    """Plays one game, and moves each position's chance towards what followed it."""
    turns = 0
    while turns < MOST_TURNS and planner.scores[plan(board, planner, 0)] < 0 and not is_won(board):
        seen[turns, -1] = list_features(board, seen[turns])
        turn_up(board, cards)
        turns += 1
    won = is_won(board) or (turns == MOST_TURNS and play_out(board, planner, cards, 0))
    target = 1.0 if won else 0.0
    for turn in range(turns - 1, -1, -1):
        features, total = seen[turn, : seen[turn, -1]], 0
        for feature in features:
            total += planner.values[feature]
        chance = 1 / (1 + exp(-total / ONE))
        for feature in features:
            planner.values[feature] += round(rate * ONE * (target - chance))
        target = TRACE * target + (1 - TRACE) * chance
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", type=rules_for)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rate", type=float, default=0.003, help="at first; it falls to a tenth")
    parser.add_argument("--room", type=int, default=ROOM)
    parser.add_argument("--seed", default="train")
    options = parser.parse_args()
    file = values_file(options.variant)
    planner = new_planner(options.room, values=np.load(file))
    seen, wins = np.empty((MOST_TURNS, MOST_FEATURES + 1), np.int64), 0
    for game in range(1, options.games + 1):
        position = deal(options.variant, f"{options.seed}-{game}")
        board = blind_board(first_sight(view(position)).now._replace(stock=position.stock))
        rate = options.rate * 0.1 ** (game / options.games)
        wins += learn(board, planner, cards_by_place(position), seen, rate)
        if game % REPORT_EVERY == 0:
            print(f"{game} games: won {wins / REPORT_EVERY:.1%}", flush=True)
            np.save(file, planner.values)
            wins = 0


if __name__ == "__main__":
    main()

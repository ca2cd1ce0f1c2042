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

TRACE = 0.5  # How much of a position's target comes from later than the next one.
MOST_TURNS = 21
ROUND, KEPT_GAMES, PASSES = 2000, 40_000, 10  # Each new game is learned from about PASSES times.

Games = NDArray[np.int16]  # By game and turn: the features, then how many there are.


@njit
def record(board: Board, planner: Planner, cards: Bytes, game: Games) -> bool:
    """Plays one game, notes the position before each card turns up, and says whether it won."""
    game[:, -1] = 0
    for turn in range(MOST_TURNS):
        if planner.scores[plan(board, planner, 0)] >= 0 or is_won(board):
            return is_won(board)
        game[turn, -1] = list_features(board, planner.features)
        game[turn, :-1] = planner.features
        turn_up(board, cards)
    return play_out(board, planner, cards, 0)


@njit
def learn(weights: NDArray[np.float64], game: Games, won: bool, rate: float) -> None:
    """Moves each position's chance towards what followed it."""
    target = 1.0 if won else 0.0
    for turn in range(MOST_TURNS - 1, -1, -1):
        if game[turn, -1]:
            features, total = game[turn, : game[turn, -1]], 0.0
            for feature in features:
                total += weights[feature]
            chance = 1 / (1 + exp(-total))
            for feature in features:
                weights[feature] += rate * (target - chance)
            target = TRACE * target + (1 - TRACE) * chance


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", type=rules_for)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rate", type=float, default=0.001, help="at first; it falls to a tenth")
    parser.add_argument("--room", type=int, default=ROOM)
    parser.add_argument("--seed", default="train")
    options = parser.parse_args()
    file, random = values_file(options.variant), np.random.default_rng(0)
    planner = new_planner(options.room, values=np.load(file))
    weights = planner.values / ONE
    games = np.empty((KEPT_GAMES, MOST_TURNS, MOST_FEATURES + 1), np.int16)
    won = np.zeros(KEPT_GAMES, np.bool_)
    for played in range(ROUND, options.games + 1, ROUND):
        slots = np.arange(played - ROUND, played) % KEPT_GAMES
        for slot in slots:
            position = deal(options.variant, f"{options.seed}-{played}-{slot}")
            board = blind_board(first_sight(view(position)).now._replace(stock=position.stock))
            won[slot] = record(board, planner, cards_by_place(position), games[slot])
        rate = options.rate * 0.1 ** (played / options.games)
        for slot in random.integers(min(played, KEPT_GAMES), size=ROUND * PASSES):
            learn(weights, games[slot], won[slot], rate)
        planner.values[:] = np.round(weights * ONE)
        np.save(file, planner.values)
        print(f"{played} games: won {won[slots].mean():.1%}", flush=True)


if __name__ == "__main__":
    main()

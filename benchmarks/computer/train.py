"""Learns Klondike's or Spider's weights by playing: `python -m benchmarks.computer.train klondike`.

Temporal-difference learning, on new shuffles. It carries on from the stored weights.
"""

import argparse
from collections.abc import Callable
from math import exp
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from games.cards.building.computer import features, spider_features
from games.cards.building.computer.features import ONE
from games.cards.building.computer.klondike import ROOM
from games.cards.building.computer.planning import (
    MOST_FEATURES,
    Planner,
    blind_board,
    cards_by_place,
    go_to,
    new_planner,
    plan,
    play_out,
    step_to_row,
    turn_up,
)
from games.cards.building.computer.values import values_file
from games.cards.building.solver.board import Board, is_won, rows_left
from games.cards.building.solver.moves import DEAL_ROW, NO_MOVE
from games.cards.building.solver.packing import Bytes
from games.cards.computer.sight import first_sight
from games.cards.engine.rules import rules_for
from games.cards.engine.shuffle import deal
from games.cards.engine.visibility import view

PASSES = 10  # Each new game is learned from about so many times.

Games = NDArray[np.int16]  # By game and turn: the features, then how many there are.


@njit
def record_klondike(board: Board, planner: Planner, cards: Bytes, game: Games) -> bool:
    """Plays one game, notes the position before each card turns up, and says whether it won."""
    game[:, -1] = 0
    for turn in range(len(game)):
        if planner.scores[plan(board, planner, 0)] >= 0 or is_won(board):
            return is_won(board)
        game[turn, -1] = features.list_features(board, planner.features)
        game[turn, :-1] = planner.features
        turn_up(board, cards)
    return play_out(board, planner, cards, 0)


@njit
def record_spider(board: Board, planner: Planner, cards: Bytes, game: Games) -> bool:
    """The same for Spider. What it notes is where each plan would end, if no new card helped."""
    game[:, -1] = 0
    for turn in range(len(game)):
        first = plan(board, planner, 0)
        if planner.scores[first] >= 0 or is_won(board):
            break
        last = 1 + planner.scores[1 : planner.memory.progress[0].nodes + 1].argmin()
        go_to(board, planner.memory, last)
        game[turn, -1] = spider_features.list_features(board, rows_left(board), planner.features)
        game[turn, :-1] = planner.features
        go_to(board, planner.memory, first)
        while step_to_row(board, planner) not in (NO_MOVE, DEAL_ROW):
            pass
        turn_up(board, cards)
    return play_out(board, planner, cards, 0)


class Course(NamedTuple):
    record: Callable[[Board, Planner, Bytes, Games], bool]
    turns: int  # The most that are noted of a game.
    trace: float  # How much of a position's target comes from later than the next one.
    batch: int  # Games played between lessons.
    kept: int  # Games remembered.


KLONDIKE = Course(record_klondike, turns=21, trace=0.5, batch=2000, kept=40_000)
SPIDER = Course(record_spider, turns=49, trace=0.7, batch=500, kept=8000)


@njit
def learn(weights: NDArray[np.float64], game: Games, won: bool, rate: float, trace: float) -> None:
    """Moves each position's chance towards what followed it."""
    target = 1.0 if won else 0.0
    for turn in range(len(game) - 1, -1, -1):
        if game[turn, -1]:
            listed, total = game[turn, : game[turn, -1]], 0.0
            for feature in listed:
                total += weights[feature]
            chance = 1 / (1 + exp(-total))
            for feature in listed:
                weights[feature] += rate * (target - chance)
            target = trace * target + (1 - trace) * chance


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
    record, turns, trace, batch, kept = KLONDIKE if options.variant.draw else SPIDER
    games = np.empty((kept, turns, MOST_FEATURES + 1), np.int16)
    won = np.zeros(kept, np.bool_)
    for played in range(batch, options.games + 1, batch):
        slots = np.arange(played - batch, played) % kept
        for slot in slots:
            position = deal(options.variant, f"{options.seed}-{played}-{slot}")
            board = blind_board(first_sight(view(position)).now._replace(stock=position.stock))
            won[slot] = record(board, planner, cards_by_place(position), games[slot])
        rate = options.rate * 0.1 ** (played / options.games)
        for slot in random.integers(min(played, kept), size=batch * PASSES):
            learn(weights, games[slot], won[slot], rate, trace)
        planner.values[:] = np.round(weights * ONE)
        np.save(file, planner.values)
        print(f"{played} games: won {won[slots].mean():.1%}", flush=True)


if __name__ == "__main__":
    main()

"""The chance of a win, as a mean over guesses at the hidden cards."""

from collections.abc import Sequence
from functools import lru_cache

from games.cards.building.computer import klondike, stewart
from games.cards.building.computer.planning import (
    blind_board,
    cards_by_place,
    first_moves,
    planner_for,
    play_out,
)
from games.cards.building.engine.legality import legal_moves
from games.cards.building.engine.position import Position
from games.cards.building.rules import Goal
from games.cards.building.solver.translate import engine_moves
from games.cards.computer.family import Line
from games.cards.computer.sight import Sight, guess, unseen
from games.cards.engine.cards import HIDDEN, is_face_up
from games.cards.engine.moves import DEAL
from games.cards.engine.steps import play_all

# Arrangements of the hidden cards that a chance is the mean of.
GUESSES, STEWART_GUESSES, KLONDIKE_GUESSES = 48, 1000, 20
# For each plan of a game that is played out. Spider has many more plans, each dearer to judge.
ROOM, SPIDER_ROOM = 400, 120


def chances(sight: Sight, lines: Sequence[Line]) -> list[float]:
    if stewart.is_in_suit(sight.now.rules):
        moves = [line[0] if line else None for line in lines]
        return stewart.odds(sight, moves, STEWART_GUESSES, 0, whole=True)
    count = KLONDIKE_GUESSES if sight.now.rules.draw else GUESSES
    guesses = [guess(sight.now, seed) for seed in range(count if unseen(sight.now) else 1)]
    return [
        sum(_result(sight.now, play_all(each, line)) for each in guesses) / len(guesses)
        for line in lines
    ]


def worth_trying(now: Position) -> list[Line]:
    if stewart.is_in_suit(now.rules):
        return [(move,) for move in legal_moves(now)]
    lines = [tuple(engine_moves(now.rules, [move])) for move in first_moves(now)]
    return lines + [(DEAL,)] * (bool(now.rules.draw) and HIDDEN in now.stock)


def _result(now: Position, guessed: Position) -> float:
    """How a guess turns out for a player who does not know its face-down cards."""
    blind = guessed._replace(
        tableau=tuple(
            tuple(card if is_face_up(card) else seen[at] for at, card in enumerate(pile))
            for seen, pile in zip(now.tableau, guessed.tableau, strict=True)
        )
    )
    if now.rules.draw and unseen(blind):
        return _klondike_chance(blind)
    room = SPIDER_ROOM if now.rules.goal is Goal.RUNS else ROOM
    return play_out(blind_board(blind), planner_for(now.rules, room), cards_by_place(guessed), 0)


@lru_cache(maxsize=256)  # Once the stock is known, most guesses look alike.
def _klondike_chance(blind: Position) -> float:
    return klondike.best_plan(blind, turns=1)[0]

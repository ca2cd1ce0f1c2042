"""The computer's opinion of a position, from what its player has seen.

A chance is an estimate of how often a careful player would win. The same sight always gets the
same answer.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.cards.computer import klondike, stewart
from games.cards.computer.planning import (
    blind_board,
    cards_by_place,
    first_moves,
    planner_for,
    play_out,
)
from games.cards.computer.sight import Sight, guess, unseen
from games.cards.engine.cards import is_face_up
from games.cards.engine.legality import legal_moves
from games.cards.engine.moves import DEAL, Move
from games.cards.engine.position import Position
from games.cards.engine.rules import Goal
from games.cards.engine.steps import play_all
from games.cards.engine.visibility import HIDDEN
from games.cards.solver.translate import engine_moves

# Arrangements of the hidden cards that a chance is the mean of.
GUESSES, STEWART_GUESSES, KLONDIKE_GUESSES = 48, 1000, 20
# For each plan of a game that is played out. Spider has many more plans, each dearer to judge.
ROOM, SPIDER_ROOM = 400, 120

Line = tuple[Move, ...]


class Choice(NamedTuple):
    moves: Line  # One move, or in Klondike the deals that lead to it too.
    chance: float


def chance(sight: Sight) -> float:
    return choices(sight, [()])[0].chance


def choices(sight: Sight, among: Sequence[Line] | None = None) -> list[Choice]:
    """Best first, all judged on the same guesses: these lines, or else the moves worth trying.

    A line may turn a card up only by its last move.
    """
    lines = _worth_trying(sight.now) if among is None else among
    if stewart.is_in_suit(sight.now.rules):
        moves = [line[0] if line else None for line in lines]
        chances = stewart.odds(sight, moves, STEWART_GUESSES, 0, whole=True)
    else:
        count = KLONDIKE_GUESSES if sight.now.rules.draw else GUESSES
        guesses = [guess(sight.now, seed) for seed in range(count if unseen(sight.now) else 1)]
        chances = [
            sum(_result(sight.now, play_all(each, line)) for each in guesses) / len(guesses)
            for line in lines
        ]
    return sorted(map(Choice, lines, chances), key=lambda choice: -choice.chance)


def _worth_trying(now: Position) -> list[Line]:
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

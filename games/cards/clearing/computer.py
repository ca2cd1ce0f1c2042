"""The family's blind player. From level 3 it tries each move on guesses at the hidden cards."""

from collections.abc import Sequence
from functools import cache, reduce
from math import sqrt
from typing import NamedTuple

import numpy as np

from games.cards.clearing import habits, kernels
from games.cards.clearing.habits import Habit
from games.cards.clearing.moves import GONE, after_legal, legal_moves, newly_shown
from games.cards.clearing.position import Position, deal
from games.cards.clearing.rules import PYRAMID
from games.cards.clearing.solver import cards_in_play, solve, table_for
from games.cards.computer.family import Computer, Line
from games.cards.computer.sight import Sight, deduced, unseen
from games.cards.engine.cards import HIDDEN
from games.cards.engine.moves import DEAL, Move


class Strength(NamedTuple):
    habit: Habit  # It chooses where nothing else does.
    # Guesses for each move. Where cards pair they are searched, and with none it searches only once
    # the first pass has shown every card. Where cards follow one another they are played out.
    searched: int = 0
    played: int = 0

    def guesses(self, now: Position) -> int:
        return self.searched if now.rules.pairs else self.played


CAREFUL = Habit(deal=40, clears=150, digs=10, leads_on=200)
STRENGTHS = {
    1: Strength(Habit(deal=-50)),  # It overlooks one move in eight.
    2: Strength(Habit(clears=60, digs=5, leads_on=60)),
    3: Strength(CAREFUL, searched=0, played=25),
    4: Strength(CAREFUL, searched=1, played=150),
    5: Strength(CAREFUL, searched=48, played=16_000),
}
OPINION = Strength(CAREFUL, searched=48, played=400)
# More guesses go only to the moves that are within about two standard errors of the best.
ROUNDS, MARGIN = (250, 1000, 4000, 16_000), 1.2
ROOM, LAST_ROOM = 1000, 300_000  # Positions for the search of a guess, and with no card unseen.


def _chances(now: Position, lines: Sequence[Line], guesses: int, seed: int) -> list[float]:
    """No line moves a hidden card past another, so each meets the same guesses."""
    cards = unseen(now)
    guesses, room = (guesses, ROOM) if cards else (1, LAST_ROOM)
    memory = kernels.allocate(room if now.rules.pairs else 0)

    def chance(after: Position) -> float:
        hidden = np.flatnonzero([card == HIDDEN for card in cards_in_play(after)]).astype(np.int64)
        table = table_for(after, cards)
        return kernels.count_wins(table, memory, hidden, guesses, room, seed << 20) / guesses

    return [chance(reduce(after_legal, line, now)) for line in lines]


def plan(sight: Sight, level: int, seed: int) -> list[Move]:
    now, strength = deduced(sight.now), STRENGTHS[level]
    moves = list(legal_moves(now))
    looks_ahead = strength.guesses(now) or (strength.played and now.redeals < now.rules.redeals)
    if not looks_ahead or len(moves) < 2 or any(move.target == GONE for move in moves):
        return list(filter(None, [habits.choose(strength.habit, now, seed)]))
    moves.sort(key=lambda move: -habits.appeal(strength.habit, now, move))
    if not unseen(now):
        return list(solve(now, LAST_ROOM, lambda: False).moves) or moves[:1]
    most = max(strength.guesses(now), 1)
    for guesses in sorted({min(most, each) for each in ROUNDS}):
        chances = _chances(now, [(move,) for move in moves], guesses, seed)
        best = moves[chances.index(max(chances))]
        least = max(chances) - MARGIN / sqrt(guesses)
        moves = [move for move, chance in zip(moves, chances, strict=True) if chance >= least]
        if len(moves) == 1 or max(chances) in (0, 1):
            break
    return [best]


def _is_routine(seen: Position, move: Move) -> bool:
    return move.target == GONE or list(legal_moves(seen)) == [DEAL]


@cache
def _warm_up() -> None:
    _chances(deal(PYRAMID, "warm-up"), [()], 1, 0)


COMPUTER: Computer[Position] = Computer(
    plan=plan,
    worth_trying=lambda seen: [(move,) for move in legal_moves(seen)],
    chances=lambda sight, lines: _chances(sight.now, lines, OPINION.guesses(sight.now), 0),
    grade=habits.grade,
    levels_tried=lambda rules: (2, 3, 4, 1),
    budget=lambda rules: 20_000,
    options=lambda seen: list(legal_moves(seen)),
    care=lambda rules: 1,
    is_routine=_is_routine,
    shows_nothing=lambda seen, move: not newly_shown(seen, after_legal(seen, move)),
    warm_up=_warm_up,
)

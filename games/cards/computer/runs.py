"""The computer as a rival: a whole game with a person's pace, slips and second tries.

Its first try is what `player.play` does, so it wins every deal that its level wins. What it does
follows from the level and from what it has seen, so a run is the same on every machine.
"""

from collections.abc import Iterator
from hashlib import shake_256
from math import log2, sqrt
from typing import NamedTuple

from games.cards.computer.family import computer_of
from games.cards.computer.levels import LEVELS
from games.cards.computer.player import Player
from games.cards.computer.sight import first_sight
from games.cards.engine.cards import is_face_up
from games.cards.engine.history import History
from games.cards.engine.moves import UNDO, Move
from games.cards.engine.position import Position
from games.cards.engine.steps import take_back
from games.cards.engine.visibility import view


class Manner(NamedTuple):
    slowness: float  # What the times below are multiplied by.
    slips: float  # The share of its choices at which it makes another move first, and undoes it.
    tries: int  # How many times it plays on until it sees no way forward.


MANNERS = {
    1: Manner(1.0, slips=0.10, tries=2),
    2: Manner(0.8, slips=0.08, tries=2),
    3: Manner(0.63, slips=0.05, tries=3),
    4: Manner(0.49, slips=0.03, tries=3),
    5: Manner(0.38, slips=0.02, tries=3),
}

# Milliseconds to make a move, by tap or by drag; to take in one new card; to weigh two options;
# to notice a slip; and to admit that a line has failed.
TAP, DRAG, LOOK, WEIGH, NOTICE, ADMIT = 1100, 1400, 900, 600, 2500, 9000
# No level starts sooner or moves faster, which keeps every run behind the fair-play line.
OPENING, QUICKEST = 5000, 350

LOOKS_BACK = (2, 5, 10)  # How many choices it thinks of taking back, after a line has failed.


class Run(NamedTuple):
    log: list[tuple[Move, int]]  # Moves, each with its time in milliseconds from the start.
    first_try: int  # How many came before it first went back on a line that had failed.
    won: bool


def run(position: Position, level: int) -> Run:
    rival = _Rival(position, level)
    rival.play_on(Player(level))
    first_try = len(rival.log)
    for seed in range(1, rival.manner.tries):
        if rival.history.position.is_won or not rival.go_back(level, seed):
            break
        rival.play_on(Player(level, seed))
    return Run(rival.log, first_try, rival.history.position.is_won)


def runs_to_par(position: Position) -> Iterator[tuple[int, Run]]:
    """Each level's run, from the weakest to the first that wins."""
    for level in LEVELS:
        yield level, (latest := run(position, level))
        if latest.won:
            return


class _Rival:
    """The true position is in `history`, which only makes its moves and gives it views."""

    def __init__(self, position: Position, level: int) -> None:
        self.manner, self.history = MANNERS[level], History(position)
        self.sight, self._family = first_sight(view(position)), computer_of(position.rules)
        self.log: list[tuple[Move, int]] = []
        self._choices: list[int] = []  # How many moves stood at each choice that still stands.
        self._new_cards = sum(is_face_up(card) for pile in self.sight.now.piles for card in pile)
        self._seed = f"{level}:{self.sight.now.piles}"

    def play_on(self, player: Player) -> None:
        while move := player.choose(self.sight):
            seen = self.sight.now
            is_tap = self._family.is_routine(seen, move)
            options = [move] if is_tap else self._family.options(seen) or [move]
            # New cards make a choice harder: the plan that it had is no longer enough.
            weighing = (
                WEIGH
                * self._family.care(seen.rules)
                * log2(len(options))
                * (2 if self._new_cards else 1)
            )
            thought = LOOK * sqrt(self._new_cards) + weighing
            if len(options) > 1:
                self._choices.append(len(self.history.standing))
                if slip := self._slip(move, options):
                    self._make(slip, thought + DRAG)
                    self._make(UNDO, NOTICE)
                    thought = 0
            self._make(move, thought + (TAP if is_tap else DRAG))

    def go_back(self, level: int, seed: int) -> bool:
        """Undoes to a recent choice at which it would now move differently, if there is one."""
        steps = self.history.standing
        position, sight, standing = self.history.position, self.sight, len(steps)
        for choices in LOOKS_BACK:
            index = max(len(self._choices) - choices, 0)
            if not self._choices or self._choices[index] == standing:
                break
            while standing > self._choices[index]:
                standing -= 1
                position = take_back(position, steps[standing])
                sight = sight.after(view(position))
            if Player(level, seed).choose(sight) not in (None, steps[standing].move):
                del self._choices[index:]
                self._make(UNDO, ADMIT)
                while len(steps) > standing:
                    self._make(UNDO, TAP / 2)
                return True
        return False

    def _slip(self, meant: Move, options: list[Move]) -> Move | None:
        slips = [
            each
            for each in options
            if each != meant and self._family.shows_nothing(self.sight.now, each)
        ]
        if slips and self._chance("slip") < self.manner.slips:
            return slips[int(self._chance("which") * len(slips))]
        return None

    def _make(self, move: Move, ms: float) -> None:
        # Mostly a little under the usual time, and now and then twice it.
        ms *= self.manner.slowness * (0.65 + 1.4 * self._chance("pace") ** 3)
        before = self.log[-1][1] if self.log else OPENING
        self.log.append((move, before + max(round(ms), QUICKEST)))
        self.history.play(move)
        self.sight = self.sight.after(view(self.history.position))
        self._new_cards = 0 if move == UNDO else self.history.standing[-1].shown

    def _chance(self, purpose: str) -> float:
        """A number from 0 up to 1, which differs for each purpose and move."""
        digest = shake_256(f"{self._seed}:{len(self.log)}:{purpose}".encode()).digest(4)
        return int.from_bytes(digest, "big") / 2**32

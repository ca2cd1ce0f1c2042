"""How strong each level is."""

from typing import NamedTuple


class Strength(NamedTuple):
    room: int  # Positions that it looks at for each plan.
    misjudgment: int  # The most by which it misjudges a position's cost.
    guesses: int  # Arrangements of Stewart's hidden cards that it tries at each choice.
    turns: int  # In Klondike, how many cards it looks ahead to turning up. With 0 it only tidies.


STRENGTHS = {
    1: Strength(room=25, misjudgment=120, guesses=0, turns=0),
    2: Strength(room=200, misjudgment=40, guesses=1, turns=0),
    3: Strength(room=1_500, misjudgment=0, guesses=6, turns=1),
    4: Strength(room=15_000, misjudgment=0, guesses=100, turns=2),
    5: Strength(room=200_000, misjudgment=0, guesses=6_000, turns=3),
}

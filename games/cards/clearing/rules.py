"""One row of rules for each game. The engine, the solver and the browser all read these rows."""

from dataclasses import dataclass
from functools import cache

from games.cards.engine.family import Rules as AnyRules
from games.cards.engine.phrases import gettext_noop


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules(AnyRules):
    family: str = "clearing"
    # From the top, how far across each place is, in half cards. A card lies on those that it
    # overlaps in the row above.
    rows: tuple[tuple[int, ...], ...]
    # Whether cards leave in pairs that make 13. Otherwise they follow one another onto the waste.
    pairs: bool
    face_down: bool  # Whether a card is, until it is free.
    redeals: int
    # The wins of the weak players from which a deal is medium, and from which it is easy.
    thresholds: tuple[int, int]

    @property
    def cards(self) -> int:
        return sum(map(len, self.rows))

    @property
    def scoring(self) -> str:
        return "cleared"


PYRAMID = Rules(
    id="pyramid",
    name=gettext_noop("Pyramid"),
    rows=tuple(tuple(range(6 - row, 7 + row, 2)) for row in range(7)),
    pairs=True,
    face_down=False,
    redeals=2,
    thresholds=(8, 28),
)
TRIPEAKS = Rules(
    id="tripeaks",
    name=gettext_noop("TriPeaks"),
    rows=((3, 9, 15), (2, 4, 8, 10, 14, 16), tuple(range(1, 18, 2)), tuple(range(0, 19, 2))),
    pairs=False,
    face_down=True,
    redeals=0,
    thresholds=(14, 29),
)
GAMES = (PYRAMID, TRIPEAKS)


def places(rules: Rules) -> list[tuple[int, int]]:
    """The row and the column of each."""
    return [(row, column) for row, columns in enumerate(rules.rows) for column in columns]


@cache
def covers(rules: Rules) -> list[list[int]]:
    """For each place, those that lie on it."""
    spots = list(enumerate(places(rules)))
    return [
        [at for at, (y, x) in spots if y == row + 1 and abs(x - column) < 2]
        for _, (row, column) in spots
    ]


@cache
def kin(rules: Rules) -> list[set[int]]:
    """For each place, those that are never free together with it: one waits for the other."""
    waits = [set(over) for over in covers(rules)]
    for each in reversed(waits):
        each.update(*(waits[other] for other in list(each)))
    return [
        own | {at for at, others in enumerate(waits) if place in others}
        for place, own in enumerate(waits)
    ]

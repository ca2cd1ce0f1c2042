"""The weak players of the two Stewarts that build in suit.

There a card has one place to go and no move can be taken back, so there is little to plan. Each
player sends up what can go, and otherwise picks a build by a habit of its own and by whim.
"""

from collections.abc import Iterator
from typing import NamedTuple

from games.cards.building.engine.position import Position
from games.cards.engine.cards import ACE, BELOW, FACE_UP, RANK, Card, is_face_up


class Habit(NamedTuple):
    """What a player makes of a build, where its whim adds from 0 to 99."""

    high: int = 0  # For each rank of the card.
    turns_up: int = 0  # If it uncovers a face-down card.
    covers: int = 0  # For each face-down card in the pile that it goes on.
    buries: int = 0  # If that pile shows a lower card of its suit.


HABITS = (
    Habit(buries=-200),
    Habit(high=25, buries=-60),
    Habit(turns_up=40, buries=-90),
    Habit(high=8, covers=-40, buries=-200),
)

_ABOVE = {below: card for card, below in BELOW.items() if below}
_LOWER = {card: {x for x in RANK if x[1] == card[1] and RANK[x] < RANK[card]} for card in RANK}


def _whims(seed: int) -> Iterator[int]:
    """Knuth's linear congruential generator."""
    while True:
        seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**64
        yield (seed >> 33) % 100


def appeal(habit: Habit, source: list[Card], target: list[Card]) -> int:
    """Of moving one pile's last card to another. It never matters what a face-down card is."""
    card = source[-1]
    return (
        habit.high * RANK[card]
        + habit.turns_up * (len(source) > 1 and not is_face_up(source[-2]))
        + habit.covers * (len(target) - sum(map(is_face_up, target)))
        + habit.buries * (not _LOWER[card].isdisjoint(target))
    )


def _lift(tops: dict[Card, list[Card]], card: Card) -> None:
    pile = tops.pop(card)
    pile.pop()
    if pile:
        pile[-1] = FACE_UP[pile[-1]]
        tops[pile[-1]] = pile


def is_won_by(habit: Habit, position: Position, seed: int) -> bool:
    """On lists, since the engine would cost ten times as much."""
    tops = {pile[-1]: list(pile) for pile in position.tableau if pile}
    wanted = {_ABOVE.get(top) for top in position.foundations if top}
    wanted |= {card for card, rank in RANK.items() if rank == ACE}
    whims = _whims(seed)
    while tops:
        if going_up := tops.keys() & wanted:
            for card in sorted(going_up):
                _lift(tops, card)
                wanted.add(_ABOVE.get(card))
        elif builds := [card for card in tops if _ABOVE.get(card) in tops]:
            card = max(builds, key=lambda x: appeal(habit, tops[x], tops[_ABOVE[x]]) + next(whims))
            _lift(tops, card)
            tops[card] = tops.pop(_ABOVE[card])
            tops[card].append(card)
        else:
            return False
    return True

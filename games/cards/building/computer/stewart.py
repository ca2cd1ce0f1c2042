"""The Stewarts that build in suit, played by guessing at the hidden cards.

Nearly every shuffle is lost, so knowing that a deal can be won says much about where its hidden
cards are. The guesses are arrangements that can be won, each found by swapping two cards of the
last. A move is as good as its results on them.

Sets of cards are bit masks, in which a card's host is four bits higher. A card has that one host,
so it moves once at most, and the only choice is whether to cover a host that may want to move too.
"""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from games.cards.building.engine.legality import legal_moves
from games.cards.building.engine.moves import FOUNDATION
from games.cards.building.engine.position import Position
from games.cards.building.rules import Match, Rules, Space, Stock
from games.cards.building.solver.board import count_bits, mix
from games.cards.building.solver.translate import CODE
from games.cards.computer.sight import Sight, unseen
from games.cards.engine.cards import DECK, HIDDEN, KING, RANK, Pile
from games.cards.engine.moves import Move
from games.cards.solver.kernel import kernel, lowest_bit, routine, wide

_ACES, _KINGS, _DECK = 0xF0, 0xF << 52, (1 << 56) - 16

SWAPS_A_GUESS = 6
FIRST_SWAPS = 400  # Before the first guess, so that it owes little to how it was found.
MOST_TRIES = 6_000  # To find a first arrangement that can be won.

# A guess on which the move keeps the game winnable scores this, and one more for each of so many
# careless games that it wins. A way that only a player who saw every card would find counts less.
KEPT, GAMES = 4, 4

Numbers = NDArray[np.int64]


class Layout(NamedTuple):
    """A position. Each card is known by its number in `cards`, which a guess may swap."""

    up: int
    cards: Numbers  # The hidden cards come first.
    below: Numbers  # The number of the card under each. -1 if there is none.


class Work(NamedTuple):
    under: Numbers  # By card: the card that it lies on, as a set.
    stack: Numbers


def is_in_suit(rules: Rules) -> bool:
    return rules.build is Match.SAME_SUIT and (rules.space, rules.stock) == (
        Space.NOTHING,
        Stock.NONE,
    )


@routine
def _lay_out(layout: Layout, under: Numbers) -> tuple[int, int]:
    """Fills `under`. Gives the cards that nothing covers, and those that never want to move."""
    covered, still = 0, _KINGS
    for number in range(len(layout.cards)):
        card, below = layout.cards[number], layout.below[number]
        under[card] = 1 << layout.cards[below] if below >= 0 else 0
        covered |= under[card]
        if not under[card] or under[card] == 16 << card:
            still |= 1 << card
    return _DECK & ~covered, still


@routine
def _settle(
    under: Numbers, still: int, up: int, moved: int, free: int
) -> tuple[int, int, int, int]:
    """Makes every move that cannot hurt. Gives the new sets, and the cards that can still move."""
    while True:
        bare = free & ~up & ~((moved & ~up) << 4)
        rising = bare & (up << 4 | _ACES)
        movable = bare & bare >> 4 & ~(moved | still | rising)
        safe = movable & (moved | still) >> 4
        leaving = rising | safe
        if not leaving:
            return up, moved, free, movable
        up, moved = up | rising, moved | safe
        while leaving:
            free |= under[lowest_bit(leaving)]
            leaving &= leaving - 1


@routine
def _most_up(work: Work, still: int, up: int, moved: int, free: int) -> int:
    """The most cards that can go up. A move that may hurt is made now, or waits until it cannot."""
    stack, size, waiting, most = work.stack, 0, 0, 0
    while True:
        up, moved, free, movable = _settle(work.under, still, up, moved, free)
        if up == _DECK:
            return 52
        if movable & ~waiting:
            card = lowest_bit(movable & ~waiting)
            stack[size], stack[size + 1], stack[size + 2] = up, moved, free
            stack[size + 3] = waiting | 1 << card
            size, moved, free = size + 4, moved | 1 << card, free | work.under[card]
            continue
        most = max(most, count_bits(up))
        if not size:
            return most
        size -= 4
        up, moved, free, waiting = stack[size], stack[size + 1], stack[size + 2], stack[size + 3]


@routine
def _random(seed: int, below: int) -> int:
    return wide(mix(np.uint64(seed)) % np.uint64(below))


@routine
def _wins_carelessly(under: Numbers, still: int, up: int, moved: int, free: int, seed: int) -> bool:
    """Whether a game is won by making safe moves first, and the others at random."""
    while True:
        up, moved, free, movable = _settle(under, still, up, moved, free)
        if not movable:
            return up == _DECK
        for _ in range(_random(seed + moved, count_bits(movable))):
            movable &= movable - 1
        card = lowest_bit(movable)
        moved, free = moved | 1 << card, free | under[card]


@routine
def _swap(layout: Layout, work: Work, hidden: int, least: int, seed: int) -> int:
    """Swaps two hidden cards, unless fewer than `least` could then go up. Gives how many can."""
    cards, one, other = layout.cards, _random(2 * seed, hidden), _random(2 * seed + 1, hidden)
    cards[one], cards[other] = cards[other], cards[one]
    free, still = _lay_out(layout, work.under)
    most = _most_up(work, still, layout.up, 0, free)
    if most < least:
        cards[one], cards[other] = cards[other], cards[one]
    return most


@kernel
def _judge(
    given: Layout,
    now: Layout,
    work: Work,
    hidden: int,
    tried: Numbers,
    scores: Numbers,
    guesses: int,
    seed: int,
) -> None:
    """Adds up each tried card's score, on guesses that make `given` winnable. The two layouts
    share their `cards`. Card 0 stands for no move."""
    seed, most = wide(mix(np.uint64(seed)) >> np.uint64(8)), 0
    for step in range(
        MOST_TRIES + guesses * SWAPS_A_GUESS
    ):  # Climbs to a win, and starts again now and then.
        least = most if step % 600 >= 30 else 0
        found = _swap(given, work, hidden, least, seed - step - 1)
        most = found if found >= least else most
        if most == 52:
            break
    else:
        return
    for step in range(FIRST_SWAPS + guesses * SWAPS_A_GUESS):
        _swap(given, work, hidden, 52, seed + step)
        if step < FIRST_SWAPS or step % SWAPS_A_GUESS:
            continue
        start, still = _lay_out(now, work.under)
        for choice in range(len(tried)):
            card = tried[choice]
            moved, free = (1 << card) & _DECK, start | work.under[card]
            if _most_up(work, still, now.up, moved, free) == 52:
                scores[choice] += KEPT
                for game in range(GAMES):
                    luck = seed + step * GAMES + game
                    scores[choice] += _wins_carelessly(work.under, still, now.up, moved, free, luck)


def plan(sight: Sight, guesses: int, seed: int) -> list[Move]:
    """A move that cannot hurt; or the best; or, with no guesses, any. None may be worth making."""
    piles = sight.now.tableau
    moves = list(legal_moves(sight.now))
    builds = [move for move in moves if len(piles[move.source_pile]) > 1]
    for move in moves:
        if move.target == FOUNDATION or (move in builds and _is_still(piles[move.target_pile])):
            return [move]
    if len(builds) < 2:
        return builds
    if not guesses:
        return [builds[crc32(repr((seed, piles)).encode()) % len(builds)]]
    chances = odds(sight, builds, guesses, seed, whole=False)
    return [builds[chances.index(max(chances))]]


def _is_still(pile: Pile) -> bool:
    """Whether a pile's last card will never want to move to another."""
    card = pile[-1]
    return len(pile) == 1 or RANK[card] == KING or CODE[pile[-2]] == CODE[card] + 4


def odds(
    sight: Sight, moves: Sequence[Move | None], guesses: int, seed: int, *, whole: bool
) -> list[float]:
    """The chance of a win after each move, or after none.

    With `whole`, it allows that the game may be lost already. That changes no move's rank, and
    wastes the guesses on which it is.
    """
    now = sight.now
    hidden = unseen(now)
    cards = [CODE[card] for card in hidden] + [CODE[card] for card in DECK if card not in hidden]
    numbers = np.array(cards, np.int64)
    layout = _layout(now, numbers, len(hidden))
    given = _layout(sight.start, numbers, len(hidden)) if whole else layout
    tried = [
        CODE[now.tableau[move.source_pile][-1]] if move and move.target != FOUNDATION else 0
        for move in moves
    ]
    scores, work = (
        np.zeros(len(moves), np.int64),
        Work(np.zeros(64, np.int64), np.empty(256, np.int64)),
    )
    _judge(
        given, layout, work, max(len(hidden), 1), np.array(tried, np.int64), scores, guesses, seed
    )
    return [score / (guesses * (KEPT + GAMES)) for score in scores.tolist()]


def _layout(position: Position, cards: Numbers, hidden: int) -> Layout:
    number_of = {card: number for number, card in enumerate(cards.tolist())}
    below, places = np.full(len(cards), -1, np.int64), iter(range(hidden))
    for pile in position.tableau:
        numbers = [next(places) if card == HIDDEN else number_of[CODE[card]] for card in pile]
        below[numbers[1:]] = numbers[:-1]
    tops = [top for top in position.foundations if top]
    up = sum(1 << CODE[top] - 4 * step for top in tops for step in range(RANK[top]))
    return Layout(up, cards, below)

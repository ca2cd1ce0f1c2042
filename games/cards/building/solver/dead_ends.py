"""Seeing that a position of Klondike is lost, without trying the many moves that are left in it.

As in `deadlock`, an easier game is played, in which any card of the talon is at hand and no move
takes anything away. But here hosts and spaces are counted. Two sets grow until neither can:

- `up` has each card that might ever be on a foundation;
- `shown` has each card that might ever be in the run that ends a pile, where it can be a host.

A card outside `up` that has been built on another is *stuck*. It can only cross from one host to
that host's twin, so it keeps one of the two for good. A stuck king keeps a space in the same way.

Take the first move of a real game that puts a card in a place for which the final sets do not have
it. Until then every host was in `shown`, and no stuck card had gone up. So the move passes the
test below for its kind of move, and the card is in the set after all. Hence a card that is not
shown in the end never can be, and if it is in a pile then the position is lost.

This depends on the position alone, and not on the moves that led to it or on the rules in
`choices`. Only lost positions are dropped, so a winning line that those rules leave is untouched.

Sets of cards are bit masks, with four bits to a rank: clubs, diamonds, hearts, spades.
"""

from games.cards.building.solver.board import (
    ACES,
    CLUBS,
    DECK,
    FACE,
    FOUNDATION,
    KINGS,
    Board,
    count_bits,
    is_in_run,
)
from games.cards.solver.kernel import routine, wide


@routine
def _other_colour(cards: int) -> int:
    """For each card, one of its rank in the other colour."""
    return (cards & 5 * CLUBS) << 1 | cards >> 1 & 5 * CLUBS


@routine
def _twins(cards: int) -> int:
    return _other_colour((cards & 3 * CLUBS) << 2 | cards >> 2 & 3 * CLUBS)


@routine
def _outnumber(these: int, those: int) -> int:
    """The pairs of twins of which the first set has more than the second."""
    one, two = these | _twins(these), these & _twins(these)
    return one & ~(those | _twins(those)) | two & ~(those & _twins(those))


@routine
def _placeable(shown: int, spaces: int, stuck: int) -> int:
    """The cards for which the stuck ones leave a host or a space."""
    kings = KINGS * (spaces > count_bits(stuck & KINGS))
    return _outnumber(_other_colour(shown) >> 4, stuck) | kings


@routine
def _last_run(board: Board, pile: int) -> int:
    """The level at which the run that ends a pile starts, or 0 for a space."""
    level = wide(board.size[pile])
    while level and is_in_run(board, pile, level):
        level -= 1
    return level


@routine
def is_dead_end(board: Board) -> bool:
    """True only if the position is lost. For games in which the twin rule holds."""
    up = tableau = built = shown = 0
    for suit in range(4):
        up |= CLUBS << suit & (16 << 4 * wide(board.size[FOUNDATION + suit])) - 1
    for pile in range(board.piles):
        cards, level = board.contents[pile, board.size[pile]], _last_run(board, pile)
        tableau |= cards
        built |= cards & ~board.contents[pile, level]
        shown |= cards & ~board.contents[pile, max(level - 1, 0)]
    talon = DECK & ~up & ~tableau

    gone = built  # The cards that might have left their piles, alone or in a run.
    spaces, before = 0, -1
    while tableau & ~shown:
        if up + shown + gone + spaces == before:
            return True
        before, stuck = up + shown + gone + spaces, built & ~up
        # A card goes up from a pile only if it is bare, or its twin is and can take its run.
        up |= (up << 4 | ACES) & (talon | shown & _outnumber(shown, _other_colour(stuck) << 4))
        shown |= (talon | up & ~tableau) & _placeable(shown, spaces, stuck)
        emptied = 0
        for pile in range(board.piles):
            cards = board.contents[pile, board.size[pile]]
            level = count_bits(cards & ~gone)
            if not level:
                emptied += 1
                continue
            card = 1 << (board.cards[pile, level] & FACE)
            shown |= card
            # Whatever covered the card has been built elsewhere by now, unless it has gone up.
            leaving = _placeable(shown, spaces, (built | cards & gone) & ~up)
            if level == 1:
                leaving &= ~KINGS  # From one space to another, a king frees nothing.
            if card & (up | leaving) or is_in_run(board, pile, level):
                gone |= card
        spaces = emptied
    return False

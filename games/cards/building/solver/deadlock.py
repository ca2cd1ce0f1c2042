"""Proving a loss without a search, when some cards wait on each other in a circle.

Such a deadlock can leave millions of ways to move the other cards. To find one, play an easier game
in which nothing is used up: a card that was ever bare takes any number of others for ever, there
is always a space, and any card of the talon can be played. Whatever can happen in the real game
can happen in this one, so a card that cannot go up here never can.

Sets of cards are bit masks, in which a card's successor is four bits higher.
"""

from games.cards.building.solver.board import (
    ACES,
    DECK,
    FACE,
    FOUNDATION,
    Board,
    is_in_run,
    rows_left,
)
from games.cards.solver.kernel import routine


@routine
def _bare_cards(board: Board, pile: int, up: int, hosted: int) -> int:
    """The cards of a pile that can be uncovered, given those that can go up or find a host."""
    bare, uncovered = 0, True
    for level in range(board.size[pile], 0, -1):
        bit = 1 << (board.cards[pile, level] & FACE)
        bare |= bit * uncovered
        uncovered = bit & (up | hosted) != 0
        if not (uncovered or is_in_run(board, pile, level)):
            break
    return bare


@routine
def is_deadlocked(board: Board) -> bool:
    """True only if the position is lost. Judges one-deck games without cells or rows."""
    if board.slots > 4 or board.cells or rows_left(board):
        return False
    up = talon = bare = 0
    for suit in range(4):
        for rank in range(board.size[FOUNDATION + suit]):
            up |= 16 << 4 * rank + suit
    for index in range(board.stock_size):
        talon |= (board.talon >> index & 1) << board.stock[index]
    hosted, before = board.takes[0], -1
    while up + bare != before:
        before, now_bare = up + bare, hosted & (talon | up * board.take_back)
        for pile in range(board.piles):
            now_bare |= _bare_cards(board, pile, up, hosted)
        for card in range(4, 56):
            hosted |= board.takes[card] * (now_bare >> card & 1)
        bare = now_bare
        up |= (up << 4 | ACES) & (bare | talon)
    return up != DECK

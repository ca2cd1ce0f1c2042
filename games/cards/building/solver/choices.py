"""The moves worth trying. If a position can be won, it can be won by these alone.

Three rules leave moves out, and a verdict of `lost` rests on each being sound:

- **Safe cards** go up at once: see `is_safe`.
- **Spaces** are alike once no row remains to be dealt, so only the first is tried. So are cells.
- **Twins.** With one deck, runs in alternating colours and only kings into spaces, part of a run
  can move only from its host to the host's twin (the same rank and colour), and can move back.
  Which twin holds what matters only when one is to go up; one of them is then bare, so the run
  can cross over first. So part of a run moves only when the card it uncovers goes up at once,
  and a position's key leaves out where the cards that lie in runs are.
"""

from games.cards.building.solver.board import (
    BUILDS,
    FACE,
    FOUNDATION,
    LEVELS,
    STOCK,
    TALON,
    Board,
    count_bits,
    is_in_run,
    rows_left,
    top,
)
from games.cards.building.solver.moves import DEAL_ROW, encode, then_up
from games.cards.solver.kernel import routine, wide


@routine
def foundation_for(board: Board, card: int) -> int:
    """The place of the first foundation that takes a card, or 0."""
    if board.runs_leave:
        return 0
    place, below = FOUNDATION + (card & 3), (card >> 2) - 1
    if board.size[place] == below:
        return place
    return place + 4 if board.slots > 4 and board.size[place + 4] == below else 0


@routine
def is_safe(board: Board, card: int) -> bool:
    """A copy of `engine.safety.is_safe`, for a card that a foundation takes.

    No card that is left can need it, so any winning line still wins if it goes up at once.
    `lead` is indexed by the XOR of two suits.
    """
    for slot in range(board.slots):
        other, ahead = (slot ^ card) & 3, (card >> 2) - board.size[FOUNDATION + slot]
        if ahead > board.lead[other] and (other == 0 or card >> 2 > 2):
            return False
    return True


@routine
def talon_deals(board: Board, index: int) -> int:
    """How many deals bring a card of the talon to the top of the waste, or -1 if none do."""
    left, waste, draw = count_bits(board.talon), wide(board.size[STOCK]), board.draw
    wanted = count_bits(board.talon & ((2 << index) - 1))
    if wanted >= waste and (wanted == left or (wanted - waste) % draw == 0):
        return int((wanted - waste + draw - 1) // draw)
    if wanted == left or wanted % draw == 0:
        return int((left - waste + draw - 1) // draw + 1 + (wanted + draw - 1) // draw)
    return -1


@routine
def accepts(board: Board, pile: int, card: int, cards: int) -> bool:
    """Whether a pile takes a run of so many cards that starts with this one."""
    host = top(board, pile)
    if not board.fit[host, card] & BUILDS:
        return False
    return bool(
        cards <= (board.longest if host else board.longest >> 1 if board.space_takes_runs else 1)
    )


@routine
def _offer(board: Board, move: int) -> None:
    board.moves[board.move_count] = move
    board.move_count += 1


@routine
def _offer_builds(board: Board, move: int, card: int, cards: int) -> None:
    """Offers a move that lacks only its target, once for each pile that takes the card."""
    spaces = True
    for pile in range(board.piles):
        if (spaces or board.size[pile]) and accepts(board, pile, card, cards):
            _offer(board, move | pile << 8)
            spaces = spaces and (board.size[pile] > 0 or rows_left(board) > 0)


@routine
def _offer_runs(board: Board, pile: int, wanted: int) -> None:
    height = wide(board.size[pile])
    for level in range(height, 0, -1):
        card, cards = board.cards[pile, level] & FACE, height - level + 1
        in_run = is_in_run(board, pile, level)
        if wanted >> card & 1:
            move = encode(pile, 0, cards)
            crosses = in_run and board.twins
            up = foundation_for(board, board.cards[pile, level - 1] & FACE) if crosses else 0
            if up or not crosses:
                _offer_builds(board, then_up(move, up), card, cards)
        if not in_run:
            return


@routine
def _offer_talon(board: Board, wanted: int) -> None:
    """Dealing changes nothing but the waste, so it is only done on the way to playing a card."""
    for index in range(board.stock_size):
        if board.talon >> index & 1:
            card = board.stock[index] & FACE
            foundation = foundation_for(board, card)
            deals = talon_deals(board, index) if foundation or wanted >> card & 1 else -1
            if deals >= 0:
                if foundation:
                    _offer(board, encode(TALON + index, foundation, deals))
                _offer_builds(board, encode(TALON + index, 0, deals), card, 1)


@routine
def _offer_cells(board: Board, wanted: int) -> None:
    """Offers the moves from the cells to the piles, and from the piles to the first empty cell."""
    empty = 0
    for cell in range(board.piles, board.piles + board.cells):
        card = top(board, cell)
        if wanted >> card & 1:
            _offer_builds(board, encode(cell, 0, 1), card, 1)
        if not (card or empty):
            empty = cell
    if empty:
        for pile in range(board.piles):
            if board.size[pile]:
                _offer(board, encode(pile, empty, 1))


@routine
def _longest_move(board: Board) -> int:
    if not board.cells:
        return LEVELS
    free = spaces = 0
    for cell in range(board.piles, board.piles + board.cells):
        free += board.size[cell] == 0
    for pile in range(board.piles):
        spaces += board.size[pile] == 0
    return (1 + free) << spaces


@routine
def can_deal_row(board: Board) -> bool:
    if board.size[STOCK] == board.stock_size:
        return False
    cards = filled = 0
    if board.spaces_stop_rows:
        for pile in range(board.piles):
            cards += board.size[pile]
            filled += board.size[pile] > 0
    return bool(filled == board.piles or cards < board.piles)


@routine
def list_moves(board: Board) -> int:
    """Fills `board.moves`, and says how many there are."""
    board.move_count = 0
    wanted = 0
    for pile in range(board.piles + board.cells):
        card = top(board, pile)
        wanted |= board.takes[card] * (pile < board.piles)
        foundation = foundation_for(board, card)
        if foundation:
            if is_safe(board, card):
                board.moves[0] = encode(pile, foundation, 1)
                return 1
            _offer(board, encode(pile, foundation, 1))
    board.longest = _longest_move(board)
    for pile in range(board.piles):
        _offer_runs(board, pile, wanted)
    _offer_cells(board, wanted)
    if board.take_back:
        for place in range(FOUNDATION, FOUNDATION + board.slots):
            card = 4 * board.size[place] + (place & 3)
            if wanted >> card & 1:
                _offer_builds(board, encode(place, 0, 1), card, 1)
    if board.draw:
        _offer_talon(board, wanted)
    elif can_deal_row(board):
        _offer(board, DEAL_ROW)
    return int(board.move_count)

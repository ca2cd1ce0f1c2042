"""The family's two kernels: a complete search, and a count of wins over guesses at hidden cards.

The cards that are still in play are numbered: the layout's, and then the *talon*, which is the
waste and the stock in the order in which they are turned. Sets of them are bit masks. A *time* is
PASS for each redeal that has been used, plus the number of the stock's top card.

The search makes no `deal` by itself: it takes each card, or pair, at the earliest time that it can.
That loses no win, since a player with the same cards left at an earlier time can always deal on to
a later one. For the same reason a position is tried again only if it is reached earlier.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.cards.solver.kernel import kernel, lowest_bit, routine, wide

Numbers = NDArray[np.int64]

PASS, END = 64, 60  # END stands for the top of an empty stock.
KING = 13
PAUSED, WON, LOST, FULL = range(4)

# A node on the stack is a row with these columns. ONE and OTHER are the cards that led to it.
LEFT, TIME, DEPTH, ONE, OTHER, ORDER = COLUMNS = range(6)
MOST_WAITING = 27 * 64  # A move takes a card of the layout or two cards, and has under 64 siblings.


class Table(NamedTuple):
    pairs: bool
    places: int  # How many of the cards are the layout's.
    cards: int
    top: int  # The number of the stock's top card.
    redeals: int
    ranks: Numbers
    covers: Numbers  # The cards that lie on each.
    kin: Numbers  # Those that are never free together with it.


class Memory(NamedTuple):
    keys: Numbers  # By open addressing. 0 is a free slot.
    times: NDArray[np.uint8]  # The earliest at which each was reached.
    stack: Numbers
    line: Numbers  # ONE and OTHER at each depth, on the way to the last node that was tried.
    of_rank: Numbers  # The cards of each rank.
    progress: Numbers  # How many nodes wait, how many were tried, and the depth of the last.


def allocate(room: int) -> Memory:
    slots = 1 << (room * 4 // 3 + 64).bit_length()
    shapes = (MOST_WAITING, len(COLUMNS)), (64, 2), KING + 1, 3
    rest = (np.zeros(shape, np.int64) for shape in shapes)
    return Memory(np.zeros(slots, np.int64), np.zeros(slots, np.uint8), *rest)


@routine
def _count(cards: int) -> int:
    count = 0
    while cards:
        cards, count = cards & cards - 1, count + 1
    return count


@routine
def _scatter(number: int) -> int:
    """A hash of 31 bits."""
    mixed = np.uint64(number) * np.uint64(0x9E37_79B9_7F4A_7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xBF58_476D_1CE4_E5B9)
    return wide(mixed >> np.uint64(33))


@routine
def _first_from(cards: int, number: int) -> int:
    return lowest_bit(cards >> number << number | 1 << END)


@routine
def _sort_by_rank(table: Table, of_rank: Numbers) -> None:
    for rank in range(KING + 1):
        of_rank[rank] = 0
    for card in range(table.cards):
        of_rank[table.ranks[card]] |= 1 << card


@routine
def _neighbours(of_rank: Numbers, rank: int) -> int:
    return of_rank[rank % KING + 1] | of_rank[(rank + KING - 2) % KING + 1] if rank else 0


@routine
def _free(table: Table, left: int) -> int:
    free = 0
    for card in range(table.places):
        free |= (table.covers[card] & left == 0) << card
    return free & left


@routine
def _lack_partners(table: Table, of_rank: Numbers, left: int, rank: int) -> bool:
    """Whether some cards of this rank in the layout can meet fewer partners than they need."""
    some = needy = of_rank[rank] & left & (1 << table.places) - 1
    while some:
        met, rest = 0, some
        while rest:
            met, rest = met | ~table.kin[lowest_bit(rest)], rest & rest - 1
        if _count(met & left & of_rank[KING - rank]) < _count(some):
            return True
        some = some - 1 & needy
    return False


@routine
def _push(
    memory: Memory, floor: int, left: int, time: int, one: int, other: int, order: int
) -> None:
    """Keeps the nodes above `floor` sorted, so that the lowest order is tried first."""
    stack, at = memory.stack, memory.progress[0]
    memory.progress[0] += 1
    while at > floor and stack[at - 1, ORDER] < order:
        for column in range(ORDER + 1):
            stack[at, column] = stack[at - 1, column]
        at -= 1
    stack[at, LEFT], stack[at, TIME], stack[at, DEPTH] = left, time, memory.progress[2] + 1
    stack[at, ONE], stack[at, OTHER], stack[at, ORDER] = one, other, order


@routine
def _offer_pairs(table: Table, memory: Memory, left: int, time: int) -> None:
    floor, free, top = memory.progress[0], _free(table, left), time % PASS
    kings = free & memory.of_rank[KING]
    if kings:
        king = lowest_bit(kings)
        _push(memory, floor, left ^ 1 << king, time, king, king, 0)
        return
    talon = left >> table.places << table.places
    firsts = free | talon
    while firsts:
        one = lowest_bit(firsts)
        firsts &= firsts - 1
        # A card of the talon pairs with another only as the waste's top, with the stock's.
        near = firsts if one < table.places else firsts & -firsts
        partners = near & memory.of_rank[KING - table.ranks[one]]
        while partners:
            other = lowest_bit(partners)
            partners &= partners - 1
            then = time
            if other >= table.places:
                following = _first_from(talon, other + 1)
                has_passed = (following if one < table.places else other) < top
                then = time - top + PASS * has_passed + following
            if then // PASS <= table.redeals:
                order = then + 3 * PASS * (one >= table.places)
                _push(memory, floor, left ^ 1 << one ^ 1 << other, then, one, other, order)


@routine
def _offer_runs(table: Table, memory: Memory, left: int, time: int, last: int) -> None:
    """OTHER is the card that ONE goes onto."""
    floor, free = memory.progress[0], _free(table, left)
    while free:
        card = lowest_bit(free)
        free &= free - 1
        hosts = _neighbours(memory.of_rank, table.ranks[card])
        host = last if hosts >> last & 1 else _first_from(hosts, time)
        if host != END:
            then = max(time, host + 1)
            _push(memory, floor, left ^ 1 << card, then, card, host, then * PASS - card)


@kernel
def search(table: Table, memory: Memory, steps: int, room: int) -> int:
    """Depth first, for up to so many more positions, or until `room` have been tried in all."""
    progress, of_rank, layout = memory.progress, memory.of_rank, (1 << table.places) - 1
    if not progress[1]:
        _sort_by_rank(table, of_rank)
        left, time = layout, table.top
        if table.pairs:  # A king of the talon leaves as it passes, and so is in nobody's way.
            left = ((1 << table.cards) - 1) & ~(of_rank[KING] & ~layout)
            time = _first_from(left, time)
        progress[0], progress[2] = 0, -1
        _push(memory, 0, left, time, table.places, table.places, 0)
    limit, last_slot = progress[1] + steps, len(memory.keys) - 1
    while progress[0]:
        if progress[1] >= min(limit, room):
            return FULL if progress[1] >= room else PAUSED
        progress[0] -= 1
        node = memory.stack[progress[0]]
        left, time, depth, one = node[LEFT], node[TIME], node[DEPTH], node[ONE]
        progress[2], memory.line[depth, 0], memory.line[depth, 1] = depth, one, node[OTHER]
        if not left & layout:
            return WON
        rank = table.ranks[one]
        key = left if table.pairs else left | rank << 56
        slot = _scatter(key) & last_slot
        while memory.keys[slot] and memory.keys[slot] != key:
            slot = slot + 1 & last_slot
        if memory.keys[slot] and memory.times[slot] <= time:
            continue
        memory.keys[slot], memory.times[slot] = key, time
        progress[1] += 1
        if not table.pairs:
            _offer_runs(table, memory, left, time, one)
            continue
        for each in range(1, KING):
            is_changed = not depth or each in (rank, KING - rank)
            if is_changed and _lack_partners(table, of_rank, left, each):
                break
        else:
            _offer_pairs(table, memory, left, time)
    return LOST


@routine
def _appeal(table: Table, of_rank: Numbers, left: int, free: int, top: int, card: int) -> int:
    """Of playing a card, by what can be seen or counted. The weights were fitted on shuffles.

    It likes a run, and to uncover cards. It keeps a card that will have many other chances.
    """
    rank, others, longest = table.ranks[card], free ^ 1 << card, 0
    for step in (1, KING - 1):
        length, reached = 0, rank
        while length < KING - 1:
            reached = (reached - 1 + step) % KING + 1
            if not others & of_rank[reached]:
                break
            length += 1
        longest = max(longest, length)
    freed = _count(_free(table, left ^ 1 << card) & ~free)
    unseen, near = left & ~free | (1 << table.cards) - (1 << top), _neighbours(of_rank, rank)
    gains = 4 * longest + 3 * freed + 2 * _count(table.kin[card] & left)
    has_twin = min(_count(others & of_rank[rank]), 1)
    return gains + 7 * has_twin - 3 * _count(near & unseen) - 6 * _count(near & others)


@routine
def _wins_by_habit(table: Table, of_rank: Numbers) -> bool:
    """Whether it is won by always playing the card that appeals most, and dealing if none fits."""
    _sort_by_rank(table, of_rank)
    left, top, last = (1 << table.places) - 1, table.top, table.places
    free = _free(table, left)
    while left:
        fits = free & _neighbours(of_rank, table.ranks[last])
        if not fits:
            if top == table.cards:
                return False
            last, top = top, top + 1
            continue
        last, most = lowest_bit(fits), -1000
        rest = fits if fits & fits - 1 else 0
        while rest:
            card = lowest_bit(rest)
            rest &= rest - 1
            appeal = _appeal(table, of_rank, left, free, top, card)
            if appeal >= most:
                last, most = card, appeal
        left ^= 1 << last
        free = _free(table, left)
    return True


@kernel
def count_wins(
    table: Table, memory: Memory, hidden: Numbers, guesses: int, room: int, seed: int
) -> int:
    """In how many shuffles of the `hidden` cards the game is won.

    Pairs are searched for, since the first pass shows all that is hidden. Nearly every run could
    be won by someone who saw all, so those are played by habit.
    """
    ranks, wins = table.ranks, 0
    for guess in range(guesses):
        for at in range(1, len(hidden)):
            one, other = hidden[at], hidden[_scatter((seed + guess) * 64 + at) % (at + 1)]
            ranks[one], ranks[other] = ranks[other], ranks[one]
        if table.pairs:
            for slot in range(len(memory.keys)):
                memory.keys[slot] = 0
            memory.progress[1] = 0
            wins += search(table, memory, room, room) == WON
        else:
            wins += _wins_by_habit(table, memory.of_rank)
    return wins

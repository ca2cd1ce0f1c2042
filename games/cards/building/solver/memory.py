"""What a search remembers: the positions it has seen, and the queues of those still to try."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.cards.building.solver.board import MOST_MOVES
from games.cards.building.solver.packing import MOST_BYTES, Bytes
from games.cards.solver.kernel import prefetch, routine, wide

PRIORITIES = 8192
STORE_BYTES_A_NODE = 24

# A position is known by its parent and a move. Only one that has been tried is stored whole.
NODE = np.dtype(
    [
        ("parent", "u4"),
        ("origin", "u4"),  # The parent's offset in `store`.
        ("move", "i4"),
        ("depth", "i4"),
        ("next", "u4"),  # The next node queued with the same priority.
    ]
)
QUEUE = np.dtype([("waiting", "i8"), ("best", "i8"), ("first", "u4", PRIORITIES)])
CHILD = np.dtype([("key", "u8"), ("cost", "i4"), ("rows", "i4")])
PROGRESS = np.dtype([("nodes", "i8"), ("stored", "i8"), ("turn", "i8"), ("winner", "i8")])


class Memory(NamedTuple):
    seen: NDArray[np.uint64]  # Keys, by open addressing. 0 is a free slot.
    nodes: NDArray[Any]  # Node 0 stands for "none", and node 1 is the start.
    store: Bytes
    queues: NDArray[Any]  # One for each number of rows left to deal.
    children: NDArray[Any]  # What each move on offer leads to.
    progress: NDArray[Any]  # A single record.


def allocate(positions: int, rows: int) -> Memory:
    """Room for so many positions. The system commits its pages only as they are used."""
    room = positions + MOST_MOVES
    return Memory(
        np.zeros(1 << (room * 4 // 3).bit_length(), np.uint64),
        np.empty(room, NODE),
        np.empty(room * STORE_BYTES_A_NODE + MOST_BYTES, np.uint8),
        np.zeros(rows + 1, QUEUE),
        np.empty(MOST_MOVES, CHILD),
        np.zeros(1, PROGRESS),
    )


@routine
def clear(memory: Memory) -> None:
    """Makes a memory ready for another search."""
    for slot in range(len(memory.seen)):
        memory.seen[slot] = 0
    for rows in range(len(memory.queues)):
        queue = memory.queues[rows]
        queue.waiting = 0
        for priority in range(PRIORITIES):
            queue.first[priority] = 0
    progress = memory.progress[0]
    progress.nodes = progress.stored = progress.turn = progress.winner = 0


def line_to(memory: Memory, index: int) -> list[int]:
    """The moves from the start to a node."""
    parents, moves = memory.nodes["parent"], memory.nodes["move"]
    line = []
    while index > 1:
        line.append(moves.item(index))
        index = parents.item(index)
    return line[::-1]


@routine
def is_full(memory: Memory) -> bool:
    """Whether trying one more position might overflow."""
    progress = memory.progress[0]
    return bool(
        progress.nodes + MOST_MOVES >= len(memory.nodes)
        or progress.stored + MOST_BYTES > len(memory.store)
    )


@routine
def prefetch_slot(seen: NDArray[np.uint64], key: Any) -> None:
    """Starts loading a key's slot for `is_new`. Or half of a long search is waiting for memory."""
    prefetch(seen.ctypes.data + (key & np.uint64(len(seen) - 1)) * np.uint64(seen.itemsize))


@routine
def slot_of(seen: NDArray[np.uint64], key: Any) -> Any:
    """Where a key is in the table, or the free slot where it belongs."""
    last = np.uint64(len(seen) - 1)
    slot = key & last
    while seen[slot] and seen[slot] != key:
        slot = (slot + np.uint64(1)) & last
    return slot


@routine
def is_new(seen: NDArray[np.uint64], key: Any) -> bool:
    """Adds a key to the table, and says whether it was missing."""
    slot = slot_of(seen, key)
    missing = not seen[slot]
    seen[slot] = key
    return missing


@routine
def push(memory: Memory, rows: int, priority: int, parent: int, move: int, depth: int) -> None:
    """Queues a position. Its parent must be the next one stored."""
    progress, queue = memory.progress[0], memory.queues[rows]
    priority = min(priority, PRIORITIES - 1)
    progress.nodes += 1
    node = memory.nodes[progress.nodes]
    node.parent, node.origin, node.move, node.depth = parent, progress.stored, move, depth
    node.next = queue.first[priority]
    queue.first[priority] = progress.nodes
    queue.best = min(queue.best, priority) if queue.waiting else priority
    queue.waiting += 1


@routine
def pop(memory: Memory) -> int:
    """The best and newest node of the next queue in turn, or 0 when all are empty."""
    progress = memory.progress[0]
    for _ in range(len(memory.queues)):
        progress.turn = (progress.turn or len(memory.queues)) - 1
        queue = memory.queues[progress.turn]
        if queue.waiting:
            while not queue.first[queue.best]:
                queue.best += 1
            index = wide(queue.first[queue.best])
            queue.first[queue.best] = memory.nodes[index].next
            queue.waiting -= 1
            return index
    return 0

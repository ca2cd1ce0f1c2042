"""The family's solver: from a position to the kernels' table, and from their line back again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from games.cards.clearing import kernels
from games.cards.clearing.moves import GONE, PLACE, after_legal, cards_of, legal_moves
from games.cards.clearing.position import Position, deal
from games.cards.clearing.rules import PYRAMID, covers, kin
from games.cards.engine.cards import FACE_UP, HIDDEN, RANK, Card
from games.cards.engine.moves import DEAL, Move
from games.cards.solver.family import Solver
from games.cards.solver.verdict import Outcome, Verdict

ROOMS = 20_000, 1_000_000, 24_000_000  # Positions. Starting again keeps a small search small.
GLANCE, STEPS_BETWEEN_POLLS = 1_000, 20_000


def cards_in_play(position: Position) -> list[Card]:
    """In the order of their numbers. Where only the waste's top matters, "" stands for none."""
    waste = position.waste if position.rules.pairs else position.waste[-1:] or ("",)
    cards = *filter(None, position.layout), *waste, *position.stock
    return [FACE_UP.get(card, card) for card in cards]


def table_for(position: Position, unseen: Sequence[Card] = ()) -> kernels.Table:
    """With these cards in its hidden places."""
    rules, fillers = position.rules, iter(unseen)
    cards = [next(fillers) if card == HIDDEN else card for card in cards_in_play(position)]
    places = [at for at, card in enumerate(position.layout) if card]
    bits = {at: 1 << number for number, at in enumerate(places)}

    def masks(related: Sequence[Iterable[int]]) -> kernels.Numbers:
        return np.array([sum(bits.get(each, 0) for each in related[at]) for at in places], np.int64)

    ranks = np.array([*(RANK.get(card, 0) for card in cards), 0], np.int64)
    top = len(cards) - len(position.stock)
    sizes = len(places), len(cards), top, position.redeals
    return kernels.Table(rules.pairs, *sizes, ranks, masks(covers(rules)), masks(kin(rules)))


def solve(position: Position, max_nodes: int | None, should_stop: Callable[[], bool]) -> Verdict:
    table, nodes = table_for(position), 0
    for room in ROOMS:
        if max_nodes is not None and (room := min(room, max_nodes - nodes)) <= 0:
            break
        memory = kernels.allocate(room)
        outcome = kernels.search(table, memory, STEPS_BETWEEN_POLLS, room)
        while outcome == kernels.PAUSED and not should_stop():
            outcome = kernels.search(table, memory, STEPS_BETWEEN_POLLS, room)
        _, tried, depth = memory.progress.tolist()
        nodes += tried
        if outcome == kernels.WON:
            line = memory.line[1 : depth + 1].tolist()
            return Verdict(Outcome.WON, tuple(_moves_for(position, line)), nodes)
        if outcome == kernels.LOST:
            return Verdict(Outcome.LOST, (), nodes)
        if should_stop():
            break
    return Verdict(Outcome.UNKNOWN, (), nodes)


def _moves_for(position: Position, line: list[list[int]]) -> Iterator[Move]:
    """Each of the line's moves, after the deals that lead to it and the kings that those meet."""
    cards = cards_in_play(position)
    for one, other in line:
        wanted = {cards[one], cards[other]}
        while True:
            moves = [move for move in legal_moves(position) if move != DEAL]
            onto = () if position.rules.pairs else position.waste[-1:]
            meant = [move for move in moves if {*cards_of(position, move), *onto} == wanted]
            kings = [move for move in moves if move.target == GONE and move.source != PLACE]
            yield (move := [*meant, *kings, DEAL][0])
            position = after_legal(position, move)
            if meant:
                break


def _is_hopeless(position: Position) -> bool:
    memory = kernels.allocate(GLANCE)
    return kernels.search(table_for(position), memory, GLANCE, GLANCE) == kernels.LOST


@cache
def _warm_up() -> None:
    _is_hopeless(deal(PYRAMID, "warm-up"))


SOLVER = Solver(solve, _is_hopeless, _warm_up)

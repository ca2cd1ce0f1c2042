"""Finding puzzles. This searches, so only the worker imports it.

A random ending is nearly always won easily or lost outright, and puzzles lie between the two. So
the miner starts from a cramped ending that is lost, and swaps two cards at a time until it is won.
"""

from random import Random

from games.cards.building.engine.legality import legal_moves
from games.cards.building.engine.moves import TABLEAU
from games.cards.building.engine.position import Position
from games.cards.building.engine.steps import play
from games.cards.building.rules import Rules
from games.cards.building.solver.search import LOST, WON
from games.cards.engine.cards import FACE_UP, KING, RANK, RANKS, SUITS
from games.cards.engine.moves import Move
from games.puzzles.book import key_of, solution
from games.puzzles.natural import has_puzzles, natural_move, settle, take_turn
from games.puzzles.proving import Proved, goals_for, next_positions, prove, search

SWAPS = 400  # Endings tried for one seed.
PROOFS = 6  # Books begun for one seed.
GLANCE = 600  # Positions searched in each of those endings.
# The size of a lost ending's search, if it has some play in it and can still be thought through.
FEWEST_NODES, MOST_NODES = 2, 24

MOVES_TO_FIND = range(3, 9)
MOST_LUCK = 0.25
MOST_UNSOLVED = 60
MOST_UNSOLVED_IN_A_MISTAKE = 300


def _foundation_heights(rules: Rules, random: Random) -> list[int]:
    """They leave about 26 cards of one deck, or 34 of two, and three more for each cell."""
    slots = len(SUITS) * rules.decks
    left = 18 + 8 * rules.decks + 3 * rules.cells + random.randint(-4, 4)
    if not rules.take_back:
        return [KING - round(left / slots) + random.randint(-2, 2) for _ in range(slots)]
    # Cards that can come back down give far too many moves. Few can, if the foundations are level
    # or complete; and with some complete, the cards that are left have more ranks.
    unfinished = round(slots * 2 / 3)
    heights = [max(1, KING - round(left / unfinished))] * unfinished + [KING] * (slots - unfinished)
    return random.sample(heights, slots)


def _cramped_ending(rules: Rules, random: Random) -> Position:
    """Full cells, and even piles with the low cards mostly underneath."""
    piles, heights = len(rules.piles), _foundation_heights(rules, random)
    suits = SUITS * rules.decks
    cards = [rank + suit for suit, up in zip(suits, heights, strict=True) for rank in RANKS[up:]]
    random.shuffle(cards)
    if rules.cells:  # Low cards would soon leave them, and the ending would be easy.
        cards.sort(key=lambda card: random.gauss(RANK[card], 4))
    cells = tuple(cards.pop() for _ in range(rules.cells))
    tableau = [
        tuple(sorted(cards[pile::piles], key=lambda card: random.gauss(RANK[card], 1)))
        for pile in range(piles)
    ]
    random.shuffle(tableau)
    tops = tuple(RANKS[up - 1] + suit for suit, up in zip(suits, heights, strict=True))
    return Position(rules, tuple(tableau), tops, cells=cells)


def _swap_two(position: Position, random: Random) -> Position:
    """One of them is near the top, where it changes the first moves."""
    piles = [list(pile) for pile in position.tableau]
    one, other = random.sample(piles, 2)
    at, other_at = -random.randint(1, min(2, len(one))), random.randrange(len(other))
    one[at], other[other_at] = other[other_at], one[at]
    return position._replace(tableau=tuple(map(tuple, piles)))


def _trap_in(won: Position) -> Move | None:
    """The natural move, if it loses and so do at least half of the moves."""
    move = natural_move(won)
    if not move or search(take_turn(won, move)[0], GLANCE).outcome != LOST:
        return None
    losses = [search(each, GLANCE).outcome == LOST for each in next_positions(won).values()]
    return move if 2 * sum(losses) >= len(losses) else None


def _is_worth_solving(proved: Proved) -> bool:
    """It is short, is seldom solved by chance, and needs more than sending cards up."""
    _, turns = solution(proved.position, proved.book)
    builds = sum(move.target == TABLEAU for move, *_ in turns)
    return len(turns) in MOVES_TO_FIND and proved.luck <= MOST_LUCK and builds >= 2


def mine(rules: Rules, seed: str) -> Proved | None:
    """One try, bounded by positions. A seed gives the same answer on every machine."""
    random = Random(f"{rules.id}:{seed}")
    lost, nodes, proofs = None, 0, 0
    for _ in range(SWAPS):
        ending = _swap_two(lost, random) if lost else _cramped_ending(rules, random)
        position = settle(ending)[0]
        found = search(position, GLANCE)
        if found.outcome == LOST and min(nodes, FEWEST_NODES) <= found.nodes <= MOST_NODES:
            lost, nodes = ending, found.nodes
        elif found.outcome == WON and (trap := _trap_in(position)):
            for goal in goals_for(position):
                proved = prove(position, trap, goal, MOST_UNSOLVED)
                if proved and _is_worth_solving(proved):
                    return proved
            if (proofs := proofs + 1) == PROOFS:
                break
    return None


def from_mistake(before: object, move: Move) -> Proved | None:
    """The position before a player's move, with every card turned up, if the move loses it."""
    if (
        not (isinstance(before, Position) and has_puzzles(before.rules))
        or before.stock
        or before.waste
    ):
        return None
    shown = before._replace(
        tableau=tuple(tuple(FACE_UP[card] for card in pile) for pile in before.tableau)
    )
    start, lost = settle(shown)[0], key_of(settle(play(shown, move))[0])
    # Safe cards may have gone up, so the move is known by where it leads.
    traps = [each for each in legal_moves(start) if key_of(take_turn(start, each)[0]) == lost]
    if not traps:
        return None
    # Early in a game there are too many ways to the end. Then natural play takes over sooner.
    bounds = (MOST_UNSOLVED, False), (MOST_UNSOLVED_IN_A_MISTAKE, True)
    tries = (prove(start, traps[0], goal, *each) for each in bounds for goal in goals_for(start))
    return next(filter(None, tries), None)

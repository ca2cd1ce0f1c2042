"""A model of someone who follows the tips on Stewart's rules page, and never undoes.

It is held out: it checks the grades, and must have no part in making them. It shares no code
with the players that grade, and reads only face-up cards.
"""

from random import Random

from games.cards.building.engine.moves import FOUNDATION
from games.cards.engine.cards import RANK, is_face_up
from games.cards.engine.legality import legal_moves
from games.cards.engine.steps import play


def _buries_a_lower_card(position, move):
    card = position.tableau[move.source_pile][-1]
    shown = filter(is_face_up, position.tableau[move.target_pile])
    return any(other[1] == card[1] and RANK[other] < RANK[card] for other in shown)


def choose(position, random):
    moves = list(legal_moves(position))
    if up := [move for move in moves if move.target == FOUNDATION]:
        return up[0]
    builds = [move for move in moves if not _buries_a_lower_card(position, move)]
    can_move = {move.source_pile for move in builds}
    higher_first = [move for move in builds if move.target_pile not in can_move]
    return random.choice(higher_first) if higher_first else None


def share_won(position, tries):
    """It picks at random among the moves that the tips allow."""
    random, wins = Random(0), 0
    for _ in range(tries):
        now = position
        while move := choose(now, random):
            now = play(now, move)
        wins += now.is_won
    return wins / tries

"""Mining puzzles, and making them from mistakes. This searches, so only the worker imports it."""

import secrets
from collections.abc import Iterable
from math import log2

from django.utils import timezone

from games.cards.engine.notation import write_position
from games.cards.engine.rules import Rules
from games.coach.models import Mistake
from games.play.playthrough import Playthrough
from games.puzzles.mining import from_mistake, mine
from games.puzzles.models import Puzzle
from games.puzzles.proving import Proved
from games.puzzles.services import MINED_GAMES
from games.web import rows

SPARE = 30  # Puzzles of each game that even its keenest player has not tried.
MOST = 5000

# Until people have tried a puzzle, its rating follows from how seldom random moves solve it.
EASIEST, HARDEST, POINTS_A_HALVING, FIRST_SIGMA = 900, 2200, 130, 200

_COUNTS = """
    SELECT
        (SELECT count(*) FROM puzzles_puzzle WHERE variant = %s AND game_id IS NULL),
        (SELECT coalesce(max(tries), 0) FROM puzzles_puzzlerating WHERE variant = %s)
"""


def unsaved_puzzle(proved: Proved) -> Puzzle:
    halvings = -log2(proved.luck)
    return Puzzle(
        variant=proved.position.rules.id,
        cards=write_position(proved.position),
        goal=proved.goal,
        trap=str(proved.trap),
        book=proved.book,
        mu=min(EASIEST + POINTS_A_HALVING * halvings, HARDEST),
        sigma=FIRST_SIGMA,
    )


def _spare_puzzles(rules: Rules) -> int:
    [(mined, most_tried)] = rows.fetch(_COUNTS, rules.id, rules.id)
    return SPARE if mined >= MOST else int(mined - most_tried)


def mine_a_puzzle(spare: int = SPARE, among: Iterable[Rules] = MINED_GAMES) -> bool:
    """Makes one short try for the game that has fewest, and says whether any was short."""
    counts = {rules: _spare_puzzles(rules) for rules in among}
    rules = min(counts, key=counts.__getitem__)
    if counts[rules] >= spare:
        return False
    if proved := mine(rules, secrets.token_hex(16)):
        unsaved_puzzle(proved).save(force_insert=True)
    return True


def examine_a_mistake() -> bool:
    """Takes one that a review has found, and keeps it as a puzzle if it can be proved."""
    mistake = Mistake.on_open_deals(timezone.now()).order_by("id").first()
    if not mistake:
        return False
    # It is taken first, so that no two workers examine it and no fault in it blocks the others.
    if Mistake.objects.filter(id=mistake.id).delete()[0]:
        history, seq = Playthrough.load(mistake.game_id).history, mistake.seq
        if proved := from_mistake(history.position_at(seq - 1), history.move_at(seq)):
            puzzle = unsaved_puzzle(proved)
            puzzle.game_id, puzzle.seq = mistake.game_id, seq
            Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)
    return True

"""Mining puzzles, and making them from mistakes. This searches, so only the worker imports it."""

import secrets
from collections import Counter
from collections.abc import Iterable
from math import log2

from django.db.models import Count, Max
from django.utils import timezone

from games.cards.building.rules import Rules
from games.cards.engine.notation import write_position
from games.coach.models import Mistake
from games.play.playthrough import Playthrough
from games.puzzles.mining import from_mistake, mine
from games.puzzles.models import Puzzle, PuzzleRating
from games.puzzles.proving import Proved
from games.puzzles.services import MINED_GAMES

# Puzzles of each game that even its keenest player has not tried. Each that they try adds one.
FEWEST_SPARE, MOST_SPARE = 3, 30
MOST = 5000

# Until people have tried a puzzle, its rating follows from how seldom random moves solve it.
EASIEST, HARDEST, POINTS_A_HALVING, FIRST_SIGMA = 900, 2200, 130, 200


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


def mine_a_puzzle(among: Iterable[Rules] = MINED_GAMES) -> bool:
    """Makes one short try for the game that has fewest to spare, and says whether any was short."""
    counts = Puzzle.objects.filter(game=None).values_list("variant").annotate(Count("id"))
    most_tries = PuzzleRating.objects.values_list("variant").annotate(Max("tries"))
    mined, tried = Counter(dict(counts)), Counter(dict(most_tries))

    def is_short(rules: Rules) -> bool:
        spare = min(FEWEST_SPARE + tried[rules.id], MOST_SPARE)
        return mined[rules.id] < min(tried[rules.id] + spare, MOST)

    short = filter(is_short, among)
    if not (rules := min(short, key=lambda each: mined[each.id] - tried[each.id], default=None)):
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

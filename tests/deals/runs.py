"""Computer runs for tests, made from a deal's stored solution so that nothing searches."""

from games.deals.models import RivalDeal
from games.deals.rivals import store_run


def run(deal, level, gap_ms=1000, moves=None):
    """The level plays these Moves, or else the deal's solution, so far apart."""
    moves = deal.moves if moves is None else moves
    return store_run(deal, level, [(move, gap_ms * n) for n, move in enumerate(moves, 1)])


def rival_deal(deal, gap_ms=1000):
    """Keeps a Deal ready for races. Level 5 moves every `gap_ms`, and level 1 five times slower."""
    for level in range(1, 6):
        run(deal, level, gap_ms * (6 - level))
    RivalDeal.objects.create(deal=deal, variant=deal.variant)
    return deal

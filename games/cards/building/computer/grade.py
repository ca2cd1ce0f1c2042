"""How hard a deal is for a person: how often weak players win it."""

from games.cards.building.computer.fallible import wins
from games.cards.building.engine.position import Position
from games.cards.solver.verdict import Difficulty

# For each game, the wins out of `fallible.GAMES` from which a deal is medium, and from which it
# is easy. `python -m benchmarks.solver.grades` shows what they give.
THRESHOLDS = {
    "steve": (4, 17),
    "stewart": (2, 28),
    "stewart-buried": (2, 12),
    "stewart-classic": (6, 20),
    "martha": (16, 36),
    "carlton": (1, 4),
    "old-carlton": (3, 6),
    "eternal-triangle": (2, 12),
    "klondike": (13, 30),
    "klondike-3": (2, 12),
    "freecell": (4, 20),
    "spider-1": (44, 48),
    "spider-2": (18, 34),
    "spider-4": (8, 16),
}


def grade(position: Position) -> Difficulty:
    medium, easy = THRESHOLDS[position.rules.id]
    return Difficulty.from_wins(wins(position, enough=easy), medium, easy)

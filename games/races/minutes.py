"""Each game's usual limit: time enough for a middling player to finish.

Each is at least half as long again as the computer takes to win at level 3.
"""

from games.cards.engine.rules import Rules

_MINUTES = {
    "tripeaks": 2,
    "pyramid": 3,
    "stewart": 5,
    "stewart-buried": 6,
    "klondike": 10,
    "klondike-3": 10,
    "freecell": 10,
    "steve": 15,
    "martha": 15,
    "spider-1": 15,
    "stewart-classic": 20,
    "spider-4": 30,
}


def usual_minutes(rules: Rules) -> int:
    """A game that is not listed has ten for each deck."""
    return _MINUTES.get(rules.id, max(10 * rules.cards // 52, 1))

"""The computer's plan behind an unproved hint.

It is kept and followed as a winning line is, and for the same reason: see `lines`.
"""

from collections.abc import Sequence
from typing import Any

from games.cards.computer.sight import unseen
from games.cards.engine.moves import Move, parse_move
from games.cards.engine.notation import read_position, write_position
from games.coach.lines import Line, follow
from games.coach.trail import Trail

StoredPlan = dict[str, Any]


def write_plan(trail: Trail, moves: Sequence[Move]) -> StoredPlan:
    return {
        "start": write_position(trail.position(trail.end)),
        "moves": list(map(str, moves)),
        "unseen": len(unseen(trail.seen)),
    }


def rest_of_plan(plan: StoredPlan | None, trail: Trail) -> list[Move]:
    """Nothing if the player has left the plan, or has seen a card that it did not know."""
    if not plan or plan["unseen"] != len(unseen(trail.seen)):
        return []
    line = Line(read_position(plan["start"]), list(map(parse_move, plan["moves"])))
    return follow(trail.position(trail.end), line) or []

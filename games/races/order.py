"""Who is ahead, and whether that can still change."""

from collections.abc import Sequence
from typing import NamedTuple


class Standing(NamedTuple):
    score: int
    score_ms: int = 0
    score_moves: int = 0
    moves: int = 0
    heights: str = ""
    over: bool = False

    @property
    def order(self) -> tuple[int, int, int]:
        return -self.score, self.score_ms, self.score_moves


def ranks(standings: Sequence[Standing]) -> list[int]:
    """Full ties share a rank: 1, 2, 2, 4."""
    return [1 + sum(other.order < own.order for other in standings) for own in standings]


def is_final(standings: Sequence[Standing], cards: int) -> bool:
    playing = [standing for standing in standings if not standing.over]
    if len(playing) != 1:
        return not playing
    # The last racer can pass anyone but a winner, and can be passed by nobody.
    return all(
        other.score == cards or playing[0].order < other.order for other in standings if other.over
    )


def deciding_score(standings: Sequence[Standing], cards: int) -> int | None:
    """In a race that is not final: the score with which the last racer, if any, makes it so."""
    if sum(not standing.over for standing in standings) != 1:
        return None
    return 1 + max(other.score for other in standings if other.over and other.score < cards)

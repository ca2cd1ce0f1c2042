"""Who is ahead, and whether that can still change."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple


class Standing(NamedTuple):
    score: int
    score_ms: int = 0
    score_moves: int = 0
    moves: int = 0
    heights: str = ""
    effort: str = ""
    over: bool = False
    before: Sequence[int] = ()  # If the score was reached in a pause: its order as that began.

    @property
    def order(self) -> tuple[int, ...]:
        return -self.score, self.score_ms, *(self.before or (0, 0, 0)), self.score_moves


def ranks(standings: Sequence[Standing]) -> list[int]:
    """Full ties share a rank: 1, 2, 2, 4."""
    orders = [standing.order for standing in standings]
    best_first = sorted(orders)
    return [1 + bisect_left(best_first, order) for order in orders]


def in_order(standings: Sequence[Standing]) -> list[tuple[int, int]]:
    """Each one's index and rank, best first."""
    return sorted(enumerate(ranks(standings)), key=lambda each: each[1])


def half_won_ms(standings: Sequence[Standing], cards: int) -> int | None:
    """The time of the win with which half had won, if they have."""
    wins = sorted(standing.score_ms for standing in standings if standing.score == cards)
    half = (len(standings) + 1) // 2
    return wins[half - 1] if len(wins) >= half > 0 else None


def is_final(standings: Sequence[Standing], cards: int) -> bool:
    playing = [standing for standing in standings if not standing.over]
    if len(playing) != 1 or len(standings) == 1:  # A field of one plays to the end.
        return not playing
    # The last racer can pass anyone but a winner, and can be passed by nobody.
    return all(
        other.score == cards or playing[0].order < other.order for other in standings if other.over
    )


def deciding_score(standings: Sequence[Standing], cards: int) -> int | None:
    """In a race that is not final: the score with which the last racer, if any, makes it so."""
    if sum(not standing.over for standing in standings) != 1 or len(standings) == 1:
        return None
    return 1 + max(other.score for other in standings if other.over and other.score < cards)

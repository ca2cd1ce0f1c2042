"""How a race between two went: who led when, and what decided it."""

from itertools import groupby
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import apnumber

from games.play.effort import Effort
from games.races.runs import Run
from games.web.templatetags.formats import clock

YOU = "you"
LONG_WAY_BACK = 5  # Undos in a row, which make a dead end as being stuck does.
LONG_STALL_MS = 20_000


class Setback(NamedTuple):
    ms: int
    score: int
    is_dead_end: bool  # Or else a shorter run of undos.


def setbacks(run: Run) -> list[Setback]:
    """Being stuck and the undos that follow are one."""
    efforts = (Effort.read(standing.effort) for standing in run.standings)
    moves = zip(run.times, run.standings, efforts, strict=True)
    found = []
    for is_setback, group in groupby(moves, lambda move: move[2].stuck or move[2].backing > 0):
        (ms, standing, _), *_ = stretch = list(group)
        if is_setback:
            is_dead_end = any(e.stuck or e.backing >= LONG_WAY_BACK for _, _, e in stretch)
            found.append(Setback(ms, standing.score, is_dead_end))
    return found


def lead_over(own: Run, other: Run) -> list[tuple[int, int]]:
    """The lead in cards at the start and whenever either scored, each with its time."""
    times = sorted({standing.score_ms for run in (own, other) for standing in run.standings})
    return [(0, 0), *((ms, own.at(ms).score - other.at(ms).score) for ms in times)]


def what_decided(winner: Run, loser: Run, names: tuple[str, str], end_ms: int) -> str:
    """One sentence. `names` are the winner's and the loser's, and either may be "you"."""
    won, lost = winner.standings[-1], loser.standings[-1]
    first, second = names
    if not lost.moves:
        return _sentence(f"{second} made no move")
    if won.score == lost.score:
        sooner = (lost.score_ms - won.score_ms) / 1000
        margin = f"{sooner:.1f} seconds sooner" if sooner >= 0.1 else "first, by a hair"
        return f"Level on {won.score}, but {first} got there {margin}."

    lead = lead_over(loser, winner)
    ahead = [index for index, (_, cards) in enumerate(lead) if cards > 0]
    until = lead[ahead[-1] + 1][0] if ahead else 0
    dead_ends = [each.ms for each in setbacks(loser) if each.is_dead_end]
    peak_ms, peak = max(lead, key=lambda each: each[1])
    count = sum(ms >= until for ms in dead_ends)
    if ahead and not count and (while_ahead := sum(ms >= peak_ms for ms in dead_ends)):
        return _sentence(f"{second} led by {peak} at {clock(peak_ms)}, then {_hit(while_ahead)}")
    if count:
        cause = _hit(count)
    elif end_ms - max(lost.score_ms, until) >= LONG_STALL_MS:
        cause = f"scored nothing after {clock(lost.score_ms)}" if lost.score_ms else "never scored"
    else:
        cause = ""
    if ahead:
        rest = f"but {cause}" if cause and not count else f"then {cause or first + ' pulled away'}"
        return _sentence(f"{second} {_was(second)} ahead until {clock(until)}, {rest}")
    rest = f", and {second} {cause}" if cause else ""
    return _sentence(f"{first} {_was(first)} never behind{rest}")


def _hit(count: int) -> str:
    return f"hit {apnumber(count)} dead ends" if count > 1 else "hit a dead end"


def _was(name: str) -> str:
    return "were" if name == YOU else "was"


def _sentence(words: str) -> str:
    return f"Y{words[1:]}." if words.startswith(f"{YOU} ") else f"{words}."

"""How a race between two went: who led when, and what decided it."""

from itertools import groupby
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.play.effort import Effort
from games.races.runs import Run
from games.web.templatetags.formats import clock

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
        stretch = list(group)
        ms, standing = stretch[0][:2]
        if is_setback:
            is_dead_end = any(move[2].stuck or move[2].backing >= LONG_WAY_BACK for move in stretch)
            found.append(Setback(ms, standing.score, is_dead_end))
    return found


def lead_over(own: Run, other: Run) -> list[tuple[int, int]]:
    """The lead in cards at the start and whenever either scored, each with its time."""
    times = sorted({standing.score_ms for run in (own, other) for standing in run.standings})
    return [(0, 0), *((ms, own.at(ms).score - other.at(ms).score) for ms in times)]


def what_decided(winner: Run, loser: Run, names: tuple[str | None, str | None], end_ms: int) -> str:
    """One sentence. `names` are the winner's and the loser's, and the reader's is None."""
    won, lost = winner.standings[-1], loser.standings[-1]
    name, values = names[1], dict[str, object](score=won.score, scored=clock(lost.score_ms))
    lead = lead_over(loser, winner)
    ahead = [index for index, (ms, cards) in enumerate(lead) if cards > 0]
    until = lead[ahead[-1] + 1][0] if ahead and won.score > lost.score else 0
    peak_ms, peak = max(lead, key=lambda each: each[1])
    dead_ends = [each.ms for each in setbacks(loser) if each.is_dead_end]
    count = sum(ms >= until for ms in dead_ends)
    has_stalled = end_ms - max(lost.score_ms, until) >= LONG_STALL_MS

    if not lost.moves:
        you, other = _("You made no move."), _("%(name)s made no move.")
    elif won.score == lost.score and lost.score_ms - won.score_ms < 100:
        you = other = _("Level on %(score)s, and decided by a hair.")
    elif won.score == lost.score:
        name = names[0]
        values["seconds"] = number_format((lost.score_ms - won.score_ms) // 100 / 10, 1)
        you = _("Level on %(score)s, but you got there %(seconds)s seconds sooner.")
        other = _("Level on %(score)s, but %(name)s got there %(seconds)s seconds sooner.")
    elif not ahead:
        you, other = _never_ahead(count, has_stalled and lost.score_ms > 0)
    elif not count and (count := sum(ms >= peak_ms for ms in dead_ends)):
        until = peak_ms
        you = ngettext(
            "You led by %(lead)s at %(time)s, then hit a dead end.",
            "You led by %(lead)s at %(time)s, then hit %(count)s dead ends.",
            count,
        )
        other = ngettext(
            "%(name)s led by %(lead)s at %(time)s, then hit a dead end.",
            "%(name)s led by %(lead)s at %(time)s, then hit %(count)s dead ends.",
            count,
        )
    else:
        you, other = _ahead_until(count, has_stalled)
    values |= {"name": name, "count": count, "lead": peak, "time": clock(until)}
    return (you if name is None else other) % values


def _ahead_until(dead_ends: int, has_stalled: bool) -> tuple[str, str]:
    if dead_ends:
        return ngettext(
            "You were ahead until %(time)s, then hit a dead end.",
            "You were ahead until %(time)s, then hit %(count)s dead ends.",
            dead_ends,
        ), ngettext(
            "%(name)s was ahead until %(time)s, then hit a dead end.",
            "%(name)s was ahead until %(time)s, then hit %(count)s dead ends.",
            dead_ends,
        )
    if has_stalled:
        return (
            _("You were ahead until %(time)s, but scored nothing after %(scored)s."),
            _("%(name)s was ahead until %(time)s, but scored nothing after %(scored)s."),
        )
    return (
        _("You were ahead until %(time)s, then fell behind."),
        _("%(name)s was ahead until %(time)s, then fell behind."),
    )


def _never_ahead(dead_ends: int, has_stalled: bool) -> tuple[str, str]:
    if dead_ends:
        return ngettext(
            "You were never ahead, and hit a dead end.",
            "You were never ahead, and hit %(count)s dead ends.",
            dead_ends,
        ), ngettext(
            "%(name)s was never ahead, and hit a dead end.",
            "%(name)s was never ahead, and hit %(count)s dead ends.",
            dead_ends,
        )
    if has_stalled:
        return (
            _("You were never ahead, and scored nothing after %(scored)s."),
            _("%(name)s was never ahead, and scored nothing after %(scored)s."),
        )
    return _("You were never ahead."), _("%(name)s was never ahead.")

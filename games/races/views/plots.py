"""A race's charts, as web/plot.js takes them."""

from typing import Any

from django.utils.translation import gettext, pgettext

from games.races.models import Race, Seat
from games.races.roster import Roster
from games.races.runs import run_of, run_so_far
from games.races.story import lead_over, setbacks

COLOURS = 8


def colours_of(roster: Roster, own: Seat | None) -> dict[Seat, int]:
    """Those who have a colour and a line. In a large field: the best, and oneself."""
    seats = roster.seats
    if len(seats) > COLOURS:
        best = [seat for seat, _ in roster.ranked[:COLOURS]]
        seats = best if not own or own in best else [*best[:-1], own]
    return {seat: colour for colour, seat in enumerate(seats)}


def _mark(ms: int, y: int, colour: int, is_dead_end: bool) -> dict[str, object]:
    return {"x": ms, "y": y, "class": f"colour-{colour}", "diamond": is_dead_end}


def scores_plot(roster: Roster, own: Seat | None = None) -> dict[str, Any]:
    """Everyone's score so far, with their undos and dead ends. chart.js carries it on."""
    race, curves, marks = roster.race, [], []
    cards, end = race.rules.cards, 1000
    for seat, colour in colours_of(roster, own).items() if race.starts_at else ():
        run = run_so_far(race, seat, roster.now)
        rises = sorted({(standing.score_ms, standing.score) for standing in run.standings})
        points, end = [*rises, (run.times[-1], rises[-1][1])], max(end, run.times[-1])
        style = {"class": f"colour-{colour}", "steps": True}
        curves.append({"seat": seat.number, "points": points, **style})
        marks += [_mark(ms, score, colour, is_dead_end) for ms, score, is_dead_end in setbacks(run)]
    return {
        "label": gettext("Each racer’s score over time, with their undos and dead ends."),
        "x": {"max": end, "clock": True},
        "y": {"max": cards, "ticks": [(n, str(n)) for n in range(0, cards + 1, cards // 4)]},
        "curves": curves,
        "marks": marks,
    }


def lead_plot(race: Race, sides: list[tuple[Seat, int]], end_ms: int) -> dict[str, Any]:
    """The first side's lead over the second. Each is a seat with its colour."""
    own, other = runs = [run_of(race, seat) for seat, _ in sides]
    lead = lead_over(own, other)
    points = [*lead, (end_ms * 1.03, lead[-1][1])]  # So that the last card shows.
    most, least = max(1, *(y for _, y in lead)), min(-1, *(y for _, y in lead))
    shares = [
        {"points": [(x, clip(y, 0)) for x, y in points], "class": f"area colour-{colour}"}
        for clip, (_, colour) in zip((max, min), sides, strict=True)
    ]
    far = [(y, f"{y:+}".replace("-", "−")) for y in (most, least) if abs(y) * 4 > most - least]
    return {
        "label": gettext("The lead of %(name)s over %(rival)s, from start to finish.")
        % {"name": sides[0][0].name, "rival": sides[1][0].name},
        "x": {"max": points[-1][0], "clock": True},
        "y": {"min": least, "max": most, "ticks": [(0, pgettext("neither leads", "level")), *far]},
        "curves": [
            *(share | {"steps": True, "filled": True} for share in shares),
            {"points": points, "steps": True, "class": "lead"},
        ],
        "marks": [
            _mark(ms, own.at(ms).score - other.at(ms).score, colour, True)
            for run, (_, colour) in zip(runs, sides, strict=True)
            for ms, _, is_dead_end in setbacks(run)
            if is_dead_end
        ],
    }

"""What the result page and the table's last dialog both show."""

from collections import Counter
from typing import Any

from django.utils.translation import gettext as _

from games.races.models import Race, Seat
from games.races.roster import Roster
from games.races.runs import run_of
from games.races.services.computers import suggested_level
from games.races.services.lifecycle import ABSENCE
from games.races.services.rematches import is_barred, latest_result, tally
from games.races.story import what_decided
from games.races.views.plots import colours_of, lead_plot
from games.web.templatetags.formats import stopwatch
from games.web.templatetags.scores import as_score


def result_context(roster: Roster, own: Seat | None) -> dict[str, Any]:
    race, seats = roster.race, roster.seats
    context: dict[str, Any] = {"race": race, "own": own}
    if race.aborted:
        return context | {"why_off": why_off(roster, own)}
    context["why_ended"] = own and _why_ended(roster, own)
    if not race.has_result:
        return context
    wins = tally(race) if race.previous_id else {}
    colours = colours_of(roster, own)
    scores = Counter(standing.score for seat, standing in roster.standings)
    rows = [
        {
            "seat": seat,
            "standing": standing,
            # Beside a lower score, a time would only look like a faster one.
            "is_timed": standing.score_ms > 0
            and (standing.score == race.rules.cards or scores[standing.score] > 1),
            "is_tied": scores[standing.score] > 1,
            "colour": colours.get(seat),
            "wins": wins.get(seat.player_id or seat.level, 0),
            "change": (seat.rating_after or 0) - (seat.rating_before or 0),
        }
        for seat, standing in roster.ranked
    ]
    ratings = own and own.player and own.player.ratings.filter(variant=race.variant)
    rematch = roster.rematch
    is_alone = race.kind in Race.ALONE
    return context | {
        **_duel(race, rows, own),
        "rows": rows,
        "pauses": ", ".join(map(stopwatch, race.pauses_ms)),
        "is_alone": is_alone,
        "winners": [seat for seat in seats if seat.rank == 1],
        "ghost": next((seat for seat in seats if is_alone and not seat.player), None),
        "next_level": own
        and is_alone
        and not race.challenge_id
        and suggested_level(own.player, race.rules),
        "is_cut_short": context["why_ended"] or (own and own.cut_off == Seat.CutOff.DECIDED),
        "lost": own and own.rank != 1 and own.game and own.game.seq > 0,
        "held": not race.unrated_for and any(seat.game and seat.game.held for seat in seats),
        "rating": ratings.first() if ratings and race.rated else None,
        "rematch": rematch,
        "is_barred": own and own.player and not race.is_round and is_barred(roster, own.player),
        "later": rematch and rematch.has_result and latest_result(race.id),
        "offer": rematch and rematch.is_waiting and _offer(rematch, own),
    }


def _duel(race: Race, rows: list[dict[str, Any]], own: Seat | None) -> dict[str, Any]:
    """The visitor against the best of the others. For a spectator, the first two."""
    if len(sides := sorted(rows, key=lambda row: row["seat"] != own)[:2]) < 2:
        return {}
    winner, loser = sorted((side["seat"] for side in sides), key=lambda seat: seat.rank)
    runs = run_of(race, winner), run_of(race, loser)
    end_ms = max(1000, *(run.times[-1] for run in runs))
    first, second = (None if seat == own else seat.name for seat in (winner, loser))
    is_tie = winner.rank == loser.rank
    return {
        "sides": sides,
        "lead": lead_plot(race, [(side["seat"], side["colour"]) for side in sides], end_ms),
        "story": _("Level on score, time and moves.")
        if is_tie
        else what_decided(*runs, (first, second), end_ms),
    }


def _offer(rematch: Race, own: Seat | None) -> Seat | None:
    """The seat of whoever asked for it, unless the visitor has answered."""
    seats = list(rematch.seats.select_related("player").order_by("number"))
    if not own or own.declined_id == rematch.id or own.player in [seat.player for seat in seats]:
        return None
    return next((seat for seat in seats if seat.player), None)


def why_off(roster: Roster, own: Seat | None) -> str:
    """Why a race was aborted, naming whoever caused it."""
    race = roster.race

    if race.aborted == Race.Abort.DECLINED and (seats := list(race.declined_by.all())):
        return _of(seats, own, _("You declined the rematch."), _("%(name)s declined the rematch."))
    if late := [seat for seat in roster.seats if seat.cut_off == Seat.CutOff.NO_MOVE]:
        return _of(
            late,
            own,
            _("You made no move in the first %(seconds)s seconds, so the race is off."),
            _("%(name)s made no move in the first %(seconds)s seconds, so the race is off."),
            seconds=(race.first_move_ms or 0) // 1000,
        )
    resigned = [seat for seat in roster.seats if not seat.cut_off]
    if race.aborted == Race.Abort.NO_MOVE and len(resigned) == 1:
        return _of(
            resigned,
            own,
            _("You ended the game without making a move, so the race is off."),
            _("%(name)s ended the game without making a move, so the race is off."),
        )
    return race.get_aborted_display()


def _of(seats: list[Seat], own: Seat | None, you: str, another: str, **values: object) -> str:
    """One sentence about the visitor, if they are among these seats, or else about the first."""
    return (you if own in seats else another) % {"name": seats[0].name, **values}


def _why_ended(roster: Roster, own: Seat) -> str:
    """Why a game that was neither won nor resigned is over."""
    game, race = own.game, roster.race
    if not game or game.won:
        return ""
    if own.cut_off == Seat.CutOff.ABSENT:
        return _(
            "You were offline for %(seconds)s seconds, so your game ended as it stood. "
            "Any moves that you made offline came too late to count."
        ) % {"seconds": ABSENCE.seconds}
    if own.cut_off == Seat.CutOff.DECIDED:
        for seat, standing in roster.ranked:
            if (seat.rank or 0) > (own.rank or 0):
                words = _(
                    "%(name)s had stopped at %(score)s and you are ahead, so the race is decided."
                )
                return words % {"name": seat.name, "score": as_score(standing.score, race.rules)}
        is_duel = len(roster.seats) == 2  # Its score says it.
        return "" if is_duel else _("Everyone else had finished, so the race is decided.")
    if own.cut_off == Seat.CutOff.STOPPED:
        return _("The host ended your game as it stood.")
    if game.ended_at and game.ended_at == game.closes_at:
        if race.limit_ms < race.minutes * 60_000:
            return _("Half the racers had won, and the last minute ran out.")
        return _("The %(minutes)s-minute limit was reached.") % {"minutes": race.minutes}
    return ""

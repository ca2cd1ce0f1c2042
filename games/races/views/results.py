"""What the result page and the table's last dialog both show."""

from typing import Any

from games.races.models import Seat
from games.races.roster import Roster
from games.races.services.rematches import tally


def result_context(roster: Roster, own: Seat | None) -> dict[str, Any]:
    race, seats = roster.race, roster.seats
    context = {"race": race, "own": own}
    if not race.has_result:
        return context
    wins = tally(race)
    rows = [
        {
            "seat": seat,
            "standing": standing,
            "colour": seats.index(seat),
            "wins": wins[seat.player_id],
            "change": (seat.rating_after or 0) - (seat.rating_before or 0),
        }
        for seat, standing in roster.ranked
    ]
    ratings = own and own.player and own.player.ratings.filter(variant=race.variant)
    return context | {
        "rows": rows,
        "winners": [seat for seat in seats if seat.rank == 1],
        "ghost": next((seat for seat in seats if not seat.player), None),
        "held": any(seat.game and seat.game.held for seat in seats),
        "rating": ratings.first() if ratings and race.rated else None,
        "rematch": roster.rematch,
        "offer": roster.rematch and roster.rematch.is_waiting and roster.rematch.seats.first(),
    }

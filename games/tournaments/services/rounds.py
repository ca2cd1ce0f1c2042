"""Dealing a round and scoring it, in a tournament that is locked."""

from datetime import datetime, timedelta

from games.deals.services import NoDealYet
from games.live.changes import save_changes
from games.live.presence import present
from games.races.models import Seat
from games.races.roster import Roster
from games.races.services.lifecycle import COUNTDOWN
from games.races.services.rounds import open_round
from games.tournaments.models import RIVAL_LEVELS, Entry, Placing, Round, Tournament
from games.tournaments.scoring import how_many_stay, points_for
from games.tournaments.standings import entries_of

# Every racer opens a table in the countdown, so it is a second longer for each so many.
RACERS_A_SECOND = 50
PRESENT_FOR = timedelta(seconds=10)  # Time for a slow phone to load its next page.


def present_at(tournament: Tournament, now: datetime) -> set[str]:
    """The ids of the players who have its socket open, whether or not they have joined."""
    return set(present(tournament.id, now - PRESENT_FOR))


def present_racers(tournament: Tournament, now: datetime) -> list[Entry]:
    """The players that a round dealt now would have, as they joined."""
    here = present_at(tournament, now)
    playing = entries_of(tournament).filter(has_left=False, is_out=False).select_related("player")
    return [entry for entry in playing.order_by("joined_at", "id") if entry.player_id in here]


def deal_round(tournament: Tournament, racers: list[Entry], now: datetime) -> None:
    """Raises NoDealYet, and has then stored nothing."""
    rivals = _rivals(tournament, len(racers), now)
    try:
        roster = _open_race(tournament, racers, rivals, now)
    except NoDealYet:
        if not rivals:
            raise
        roster, rivals = _open_race(tournament, racers, [], now), []  # Few deals have their runs.
    Entry.objects.bulk_create(rival for rival in rivals if rival._state.adding)
    tournament.round += 1
    round = Round.objects.create(tournament=tournament, number=tournament.round, race=roster.race)
    entry_of = {(entry.player_id, entry.level): entry for entry in racers + rivals}
    Placing.objects.bulk_create(
        Placing(
            round_id=round.id,
            entry_id=entry_of[seat.player_id, seat.level].id,
            seat=seat.number,
            game_id=seat.game_id,
        )
        for seat in roster.seats
    )


def _open_race(
    tournament: Tournament, racers: list[Entry], rivals: list[Entry], now: datetime
) -> Roster:
    return open_round(
        tournament.rules,
        [entry.player for entry in racers if entry.player],
        now,
        minutes=tournament.minutes,
        mode="tournaments",
        home=tournament.get_absolute_url(),
        levels=[rival.level for rival in rivals if rival.level],
        countdown=COUNTDOWN + timedelta(seconds=len(racers) // RACERS_A_SECOND),
    )


def _rivals(tournament: Tournament, players: int, now: datetime) -> list[Entry]:
    """The computer rivals that have raced so far, and new ones while the field is still thin."""
    rivals = list(tournament.entries.filter(player=None))
    wanted = max(tournament.fill_to - players, 0)
    new = RIVAL_LEVELS[len(rivals) : wanted]
    return rivals + [Entry(tournament=tournament, level=level, joined_at=now) for level in new]


def score_round(tournament: Tournament, round: Round, now: datetime) -> None:
    """For a round whose race has finished. The flag and the points are stored together."""
    seats = Roster.load(round.race_id, now).seats if round.race_id else []
    results = {each.seat: each for each in round.results.all()}
    entries = {entry.id: entry for entry in entries_of(tournament)}
    places: dict[str, int | None] = {}
    for seat, points in zip(seats, points_for([seat.rank or 0 for seat in seats]), strict=True):
        if not (result := results.get(seat.number)):
            continue
        has_moved = seat.game is None or seat.game.seq > 0
        result.place, result.points = seat.rank, points if has_moved else 0
        if entry := entries.get(result.entry_id):
            entry.points += result.points
            entry.wins += has_moved and seat.rank == 1
            if has_moved or seat.cut_off != Seat.CutOff.ABSENT:
                places[entry.id] = seat.rank
    if tournament.is_knockout:
        field = [entry for entry in entries.values() if not entry.is_out]
        for entry in field:
            entry.reached, entry.place = round.number, places.get(entry.id)
        _cut(field, cuts_left=tournament.rounds - round.number)
    save_changes(results.values())
    save_changes(entries.values())
    Round.objects.filter(id=round.id).update(is_scored=True)


def _cut(field: list[Entry], cuts_left: int) -> None:
    """Absentees, who have no place, count towards the share that goes out."""
    if cuts_left:
        places = sorted(entry.place for entry in field if entry.place)
        last_to_stay = max(places[: how_many_stay(len(field), cuts_left)], default=0)
        for entry in field:
            entry.is_out = entry.place is None or entry.place > last_to_stay

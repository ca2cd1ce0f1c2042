"""Dealing a round and scoring it, in a tournament that is locked."""

from datetime import datetime, timedelta

from games.deals.services import NoDealYet
from games.players.models import Player
from games.races.models import Seat
from games.races.roster import Roster
from games.races.services.lifecycle import COUNTDOWN
from games.races.services.rounds import open_round
from games.tournaments.models import RIVAL_LEVELS, Entry, Result, Round, Tournament
from games.tournaments.scoring import how_many_stay, points_for
from games.tournaments.services.presence import present_at
from games.tournaments.standings import entries_of
from games.web import rows

# Every racer opens a table in the countdown, so it is a second longer for each so many.
RACERS_A_SECOND = 50


def present_racers(tournament: Tournament, now: datetime) -> list[Entry]:
    """The players that a round dealt now would have, as they joined."""
    present = present_at(tournament, now)
    racers = [
        entry
        for entry in entries_of(tournament)
        if entry.player_id in present and not (entry.has_left or entry.is_out)
    ]
    return sorted(racers, key=lambda entry: (entry.joined_at, entry.id))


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
    Result.objects.bulk_create(
        Result(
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
    ids = [entry.player_id for entry in racers]
    players = {player.id: player for player in rows.select(Player, f"id {rows.ANY}", ids)}
    return open_round(
        tournament.rules,
        [players[id] for id in ids if id],
        now,
        minutes=tournament.minutes,
        mode="tournaments",
        home=tournament.get_absolute_url(),
        levels=[rival.level for rival in rivals if rival.level],
        countdown=COUNTDOWN + timedelta(seconds=len(racers) // RACERS_A_SECOND),
    )


def _rivals(tournament: Tournament, players: int, now: datetime) -> list[Entry]:
    """The computer rivals that have raced so far, and new ones while the field is still thin."""
    rivals = rows.select(Entry, "tournament_id = %s AND player_id IS NULL", tournament.id)
    wanted = max(tournament.fill_to - players, 0)
    new = RIVAL_LEVELS[len(rivals) : wanted]
    return rivals + [Entry(tournament=tournament, level=level, joined_at=now) for level in new]


def score_round(tournament: Tournament, round: Round, now: datetime) -> None:
    """For a round whose race has finished. The flag and the points are stored together."""
    seats = Roster.load(round.race_id, now).seats if round.race_id else []
    results = {each.seat: each for each in rows.select(Result, "round_id = %s", round.id)}
    entries = {entry.id: entry for entry in entries_of(tournament)}
    as_read = {id: vars(entry).copy() for id, entry in entries.items()}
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
    rows.update_each((result, ["place", "points"]) for result in results.values())
    rows.update_each((each, rows.changed_fields(each, as_read[id])) for id, each in entries.items())
    round.is_scored = True
    rows.update(round, ["is_scored"])


def _cut(field: list[Entry], cuts_left: int) -> None:
    """Absentees, who have no place, count towards the share that goes out."""
    if cuts_left:
        places = sorted(entry.place for entry in field if entry.place)
        last_to_stay = max(places[: how_many_stay(len(field), cuts_left)], default=0)
        for entry in field:
            entry.is_out = entry.place is None or entry.place > last_to_stay

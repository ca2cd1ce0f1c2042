"""Dealing a round and scoring it, in a tournament that is locked."""

from datetime import datetime, timedelta

from django.db.models import Count, Q, QuerySet, Sum

from games.deals.services import NoDealYet
from games.live.changes import save_changes
from games.races.models import Seat
from games.races.order import ranks
from games.races.roster import Roster
from games.races.services.lifecycle import COUNTDOWN
from games.races.services.rounds import expel, open_round
from games.tournaments.models import RIVAL_LEVELS, Entry, Placing, Round, Tournament
from games.tournaments.scoring import how_many_stay, points_for, trophies
from games.tournaments.standings import entries_of, present_at

# Every racer opens a table in the countdown, so it is a second longer for each so many.
RACERS_A_SECOND = 50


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


def round_in_play(tournament: Tournament) -> Round | None:
    return tournament.dealt_rounds.filter(is_scored=False).first()


def remove_entries(tournament: Tournament, entries: QuerySet[Entry], now: datetime) -> bool:
    """Takes them out of the standings, and of the round in play. Says whether there were any."""
    if ids := list(entries.filter(is_removed=False).values_list("id", flat=True)):
        Entry.objects.filter(id__in=ids).update(is_removed=True)
        discard(Placing.objects.filter(entry__in=ids, round__is_scored=False), now)
    return bool(ids)


def discard(placings: QuerySet[Placing], now: datetime) -> None:
    """With their seats, in a round that is still in play."""
    for race_id, game_id in placings.filter(round__is_scored=False).values_list(
        "round__race", "game"
    ):
        if race_id:
            expel(race_id, [game_id], now)
    placings.delete()


def score_round(tournament: Tournament, round: Round, now: datetime) -> None:
    """For a round whose race has finished. Again once a held win is restored, with no new cut."""
    racers = Roster.load(round.race_id, now).standings if round.race_id else []
    # A held win takes no place, so it neither earns points nor gives any.
    racers = [(seat, standing) for seat, standing in racers if not (seat.game and seat.game.held)]
    places = ranks([standing for _, standing in racers])
    placings = {placing.seat: placing for placing in round.results.all()}
    came: dict[str, int] = {}
    for (seat, _), place, points in zip(racers, places, points_for(places), strict=True):
        if placing := placings.get(seat.number):
            has_moved = seat.game is None or seat.game.seq > 0
            placing.place, placing.points = place, points if has_moved else 0
            if has_moved or seat.cut_off != Seat.CutOff.ABSENT:
                came[placing.entry_id] = place
    save_changes(placings.values())
    Round.objects.filter(id=round.id).update(is_scored=True)

    entries = add_up(tournament)
    if tournament.is_knockout:
        was_played = any(placing.points for placing in placings.values())
        field = [
            e for e in entries if (e.reached == round.number if round.is_scored else not e.is_out)
        ]
        for entry in field:
            # A round in which nobody moved parts nobody, so the last one's order stands.
            if was_played or entry.id not in came or entry.place is None:
                entry.place = came.get(entry.id)
            entry.reached = round.number
        _cut(field, cuts_left=0 if round.is_scored else tournament.rounds - round.number)
    save_changes(entries)


def add_up(tournament: Tournament) -> list[Entry]:
    """Its entries, with their points and wins counted afresh but not saved."""
    placings = Placing.objects.filter(round__tournament=tournament).values_list("entry")
    totals = placings.annotate(
        total=Sum("points"), won=Count("id", filter=Q(place=1, points__gt=0))
    )
    by_entry = {id: (points, wins) for id, points, wins in totals}
    entries = list(entries_of(tournament))
    for entry in entries:
        entry.points, entry.wins = by_entry.get(entry.id, (0, 0))
    return entries


def award_trophies(tournament: Tournament) -> None:
    entries = list(entries_of(tournament))
    won = {entry: trophy for trophy, entry in trophies(entries, tournament.is_knockout)}
    for entry in entries:
        entry.trophy = won.get(entry) if entry.player_id else None
    save_changes(entries)


def _cut(field: list[Entry], cuts_left: int) -> None:
    """Absentees, who have no place, count towards the share that goes out."""
    if cuts_left:
        places = sorted(entry.place for entry in field if entry.place)
        last_to_stay = max(places[: how_many_stay(len(field), cuts_left)], default=0)
        for entry in field:
            entry.is_out = entry.place is None or entry.place > last_to_stay

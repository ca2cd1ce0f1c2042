from datetime import datetime, timedelta

from games.players.models import Player
from games.races.models import Race, Rating, Seat
from games.races.skill import START, Skill, after_race
from games.web import rows

REPEATS_WITHIN = timedelta(days=7)

_FIRST = """
    INSERT INTO races_rating (player_id, variant, mu, sigma, value, provisional, races, updated_at)
    VALUES (%s, %s, %s, %s, %s, true, 0, %s) ON CONFLICT DO NOTHING
"""


def rating_of(player: Player, variant: str) -> int:
    rating = player.ratings.filter(variant=variant).first()
    return rating.value if rating else START


def rate(race: Race, seats: list[Seat], now: datetime) -> None:
    """Runs once, with the race locked: as it finishes, or as its held win is restored."""
    seats = sorted(seats, key=lambda seat: seat.player_id or "")
    ratings = [_locked_rating(seat.player_id or "", race.variant, now) for seat in seats]
    skills = [Skill(rating.mu, rating.sigma) for rating in ratings]
    places = [seat.rank or 0 for seat in seats]
    race.repeat_wins = _repeat_wins(race, seats, now)
    rated = after_race(skills, places, race.repeat_wins)
    for seat, rating, skill in zip(seats, ratings, rated, strict=True):
        seat.rating_before, seat.rating_after = rating.value, skill.value
        rating.mu, rating.sigma, rating.value = skill.mu, skill.sigma, skill.value
        rating.provisional, rating.updated_at = skill.provisional, now
        rating.races += 1
        rows.update(rating, ["mu", "sigma", "value", "provisional", "updated_at", "races"])
    if made := [rating.id for rating in ratings if rating.races == 1]:
        # An account that was deleted during the race must not get a rating back.
        Rating.objects.filter(id__in=made, player__is_active=False).delete()


_WINS_OVER = """
    SELECT count(*) FROM races_seat AS winner
    JOIN races_seat AS loser ON loser.race_id = winner.race_id AND loser.rank > winner.rank
    JOIN races_race AS race ON race.id = winner.race_id
    WHERE winner.player_id = %s AND loser.player_id = %s AND winner.rating_after IS NOT NULL
        AND race.variant = %s AND race.finished_at > %s
"""


def _repeat_wins(race: Race, seats: list[Seat], now: datetime) -> int:
    """The recent rated races of this game that this one's winner has won against its loser."""
    winner, loser = sorted(seats, key=lambda seat: seat.rank or 0)
    if winner.rank == loser.rank:
        return 0
    since = now - REPEATS_WITHIN
    return int(rows.column(_WINS_OVER, winner.player_id, loser.player_id, race.variant, since)[0])


def _locked_rating(player_id: str, variant: str, now: datetime) -> Rating:
    """A player may finish two races at once, so their row is made if need be, then locked."""
    new = Skill()
    rows.fetch(_FIRST, player_id, variant, new.mu, new.sigma, new.value, now)
    own = f"player_id = %s AND variant = %s {rows.LOCKED}"
    return rows.select(Rating, own, player_id, variant)[0]

from collections.abc import Iterable
from datetime import datetime

from games.players.models import Player
from games.races.models import Race, Rating, Seat
from games.races.skill import START, Skill, after_race


def rating_of(player: Player, variant: str) -> int:
    rating = player.ratings.filter(variant=variant).first()
    return rating.value if rating else START


def can_be_rated(players: Iterable[Player]) -> bool:
    return not any(player.is_guest for player in players)


def rate(race: Race, seats: list[Seat], now: datetime) -> None:
    """Runs once, with the race locked: as it finishes, or as its held win is restored."""
    seats = sorted(seats, key=lambda seat: seat.player_id or "")
    new = Skill()
    first = {"variant": race.variant, "mu": new.mu, "sigma": new.sigma, "value": new.value}
    # A player may finish two races at once, so their row is made if need be, then locked.
    rows = [Rating(player_id=seat.player_id or "", **first) for seat in seats]
    Rating.objects.bulk_create(rows, ignore_conflicts=True)
    locked = Rating.objects.select_for_update().filter(variant=race.variant)
    ratings = [locked.get(player_id=row.player_id) for row in rows]
    skills = [Skill(rating.mu, rating.sigma) for rating in ratings]
    places = [seat.rank or 0 for seat in seats]
    for seat, rating, skill in zip(seats, ratings, after_race(skills, places), strict=True):
        seat.rating_before, seat.rating_after = rating.value, skill.value
        rating.mu, rating.sigma, rating.value = skill.mu, skill.sigma, skill.value
        rating.provisional, rating.updated_at = skill.provisional, now
        rating.races += 1
        rating.save()
    # An account that was deleted during the race must not get a rating back.
    made = Rating.objects.filter(id__in=[rating.id for rating in ratings if rating.races == 1])
    made.filter(player__is_active=False).delete()

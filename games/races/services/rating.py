from datetime import datetime, timedelta

from django.db.models import F

from games.live.changes import save_changes
from games.players.models import Player
from games.races.models import Race, Rating, Seat
from games.races.skill import START, Skill, after_race

REPEATS_WITHIN = timedelta(days=7)


def rating_of(player: Player, variant: str) -> int:
    return next(iter(player.ratings.filter(variant=variant).values_list("value", flat=True)), START)


def rate(race: Race, seats: list[Seat], now: datetime) -> None:
    """Runs once, with the race locked: as it finishes, or as its held win is restored."""
    players = [seat.player for seat in seats if seat.player]
    stored = _locked_ratings([player.id for player in players if player.is_active], race.variant)
    # An account that was deleted during the race does not get a rating back.
    ratings = [
        stored.get(player.id) or _first_rating(player.id, race.variant) for player in players
    ]
    skills = [Skill(rating.mu, rating.sigma) for rating in ratings]
    race.repeat_wins = _repeat_wins(race, seats, now) if all(r.races for r in ratings) else 0
    rated = after_race(skills, [seat.rank or 0 for seat in seats], race.repeat_wins)
    for seat, rating, skill in zip(seats, ratings, rated, strict=True):
        seat.rating_before, seat.rating_after = rating.value, skill.value
        rating.mu, rating.sigma, rating.value = skill.mu, skill.sigma, skill.value
        rating.provisional, rating.updated_at = skill.provisional, now
        rating.races += 1
    save_changes(stored.values())


def _repeat_wins(race: Race, seats: list[Seat], now: datetime) -> int:
    """The recent rated races of this game that this one's winner has won against its loser."""
    winner, loser = sorted(seats, key=lambda seat: seat.rank or 0)
    if winner.rank == loser.rank:
        return 0
    return Seat.objects.filter(
        player=winner.player_id,
        rating_after__isnull=False,
        race__variant=race.variant,
        race__finished_at__gt=now - REPEATS_WITHIN,
        race__seats__player=loser.player_id,
        race__seats__rank__gt=F("rank"),
    ).count()


def _first_rating(player_id: str, variant: str) -> Rating:
    mu, sigma = new = Skill()
    return Rating(player_id=player_id, variant=variant, mu=mu, sigma=sigma, value=new.value)


def _locked_ratings(player_ids: list[str], variant: str) -> dict[str, Rating]:
    """A player may finish two races at once, so their row is made if need be, then locked."""
    firsts = [_first_rating(id, variant) for id in sorted(player_ids)]
    Rating.objects.bulk_create(firsts, ignore_conflicts=True)
    ratings = Rating.objects.filter(player__in=player_ids, variant=variant).order_by("player")
    return {rating.player_id: rating for rating in ratings.select_for_update(no_key=True)}

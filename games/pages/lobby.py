"""What the home page shows. No part's queries grow with a player's friends, games or leagues."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.cards.engine.rules import STEVE, STEWART, VARIANTS, Rules
from games.cards.solver.verdict import Difficulty
from games.daily.days import countdown
from games.daily.models import Daily
from games.daily.services import attempts_on
from games.daily.streaks import streak_of
from games.friends.services.challenges import waiting_for
from games.friends.services.following import friends_of
from games.friends.services.standings import with_news
from games.leaderboards.leagues.services import leagues_of
from games.pages.catalogue import Item, families
from games.pages.services import games_to_resume
from games.play.favourites import favourites_of
from games.players.models import Player
from games.races.events import queue_lengths
from games.tournaments.listings import next_tournament, own_tournament
from games.web.families import WELL_KNOWN

FEATURED = 2
MOST_FRIENDS = 4
MOST_LEAGUES = 4
SOON = timedelta(hours=12)  # Within this, a time of day says when a tournament starts.


def lobby_of(player: Player | None, now: datetime) -> dict[str, object]:
    day, favourites = timezone.localdate(now), favourites_of(player)
    attempts = attempts_on(player, day)
    # Stewart is the shorter of the site's own two, so it is a newcomer's first game.
    shown = dict.fromkeys([*favourites[:FEATURED], STEWART, STEVE])
    grades = dict(Daily.objects.filter(date=day).values_list("variant", "deal__difficulty"))
    items = [Item(rules, attempts.get(rules.id), grades.get(rules.id, "")) for rules in shown]
    games, queues = families(attempts), queue_lengths()
    friends = with_news(friends_of(player), day, now) if player else []
    race_game = _game_to_race([*favourites, STEWART, STEVE], queues)
    is_new = not favourites and not attempts
    return (
        countdown(now)
        | {
            "is_new": is_new,
            # A player's first practice deal is an easy one.
            "practice_first": is_new and items[0].grade == Difficulty.HARD,
            "featured": items[:FEATURED],
            "own_games": items[
                FEATURED:
            ],  # Those of the site's two that favourites have displaced.
            "next_daily": next((item for item in items[:FEATURED] if not item.is_done), None),
            "families": games.items(),
            "well_known": WELL_KNOWN,
            "unfinished": games_to_resume(player, now),
            "streak": streak_of(player, now, items[0].rules),
            "race_game": race_game,
            "in_queue": queues.get(race_game.id, 0),
            "tournament": (player and own_tournament(player)) or next_tournament(now),
            "soon": now + SOON,
            "waiting": waiting_for(player, now) if player else [],
            "friends": friends[:MOST_FRIENDS],
            "friends_online": sum(friend.is_online for friend in friends),
            "friend_count": len(friends),
            "leagues": leagues_of(player)[:MOST_LEAGUES],
        }
    )


def _game_to_race(liked: list[Rules], queues: dict[str, int]) -> Rules:
    """One in which somebody is waiting, so that a small site's players meet. Else a favourite."""
    return next((rules for rules in [*liked, *VARIANTS.values()] if rules.id in queues), liked[0])

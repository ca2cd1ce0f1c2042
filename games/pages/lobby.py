"""What the home page shows. No part's queries grow with a player's friends or games."""

from datetime import datetime

from django.utils import timezone

from games.cards.engine.rules import STEVE, STEWART
from games.cards.solver.verdict import Difficulty
from games.daily.days import countdown
from games.daily.models import Daily
from games.daily.services import attempts_on
from games.daily.streaks import streak_of
from games.friends.services.challenges import waiting_for
from games.pages.catalogue import Item
from games.pages.services import games_to_resume
from games.players.models import Player

FEATURED = STEWART, STEVE  # Stewart is the shorter, so it is a newcomer's first game.


def lobby_of(player: Player | None, now: datetime) -> dict[str, object]:
    day = timezone.localdate(now)
    attempts = attempts_on(player, day)
    grades = dict(Daily.objects.filter(date=day).values_list("variant", "deal__difficulty"))
    items = [Item(rules, attempts.get(rules.id), grades.get(rules.id, "")) for rules in FEATURED]
    is_new = not (attempts or (player and player.games.filter(seq__gt=0).exists()))
    return countdown(now) | {
        "is_new": is_new,
        "practice_first": is_new and items[0].grade == Difficulty.HARD,  # A first one is easy.
        "featured": items,
        "next_daily": next((item for item in items if not item.is_done), None),
        "unfinished": games_to_resume(player, now),
        "streak": streak_of(player, now),
        "waiting": waiting_for(player, now) if player else [],
    }

"""What the home page shows. Its queries do not grow with a player's friends or games."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime

from django.utils import timezone

from games.cards.engine.rules import STEWART, VARIANTS, Rules
from games.daily.days import countdown
from games.daily.models import Attempt, Daily
from games.daily.services import HEADLINE, attempts_on
from games.daily.streaks import streak_of
from games.deals.rivals import par_of
from games.friends.services.challenges import waiting_for
from games.leaderboards.placing import Placing, placings_of
from games.lessons.services import is_new_to
from games.pages.catalogue import Item
from games.pages.services import games_to_resume
from games.play.favourites import favourites_of
from games.players.models import Player
from games.progress.models import Summary


@dataclass(frozen=True)
class Card:
    """One game's daily, with those who have played it."""

    item: Item
    placing: Placing
    deal_id: str | None  # Once it has been picked.
    friends: list[Attempt]

    def par_ms(self) -> int | None:
        return par.ms if self.deal_id and (par := par_of(self.deal_id)) else None


def lobby_of(player: Player | None, now: datetime) -> dict[str, object]:
    day = timezone.localdate(now)
    attempts, streak = attempts_on(player, day), streak_of(player, now)
    played = (rules for rules in VARIANTS.values() if rules.id in attempts)
    shown = [*dict.fromkeys([*favourites_of(player), *HEADLINE, *played])]
    cards = _cards(player, day, shown, attempts)
    running = [card for card in cards if card.item.attempt and not card.item.is_done]
    first_step = "" if running or streak.longest else _first_step(player)
    to_play = [] if first_step else [*running, *(card for card in cards if not card.item.is_done)]
    on_cards = {attempt.game_id for attempt in attempts.values()}
    return countdown(now) | {
        "first_step": first_step,
        "first_game": STEWART,
        "cards": cards,
        "next_card": next(iter(to_play), None),
        "unfinished": [game for game in games_to_resume(player, now) if game.id not in on_cards],
        "streak": streak,
        "waiting": waiting_for(player, now) if player else [],
    }


def _first_step(player: Player | None) -> str:
    """For someone who has never won: "lesson", and after that "easy"."""
    if player and Summary.objects.filter(player=player, won=True).exists():
        return ""
    return "easy" if player and not is_new_to(player, STEWART) else "lesson"


def _cards(
    player: Player | None, day: date, shown: list[Rules], attempts: dict[str, Attempt]
) -> list[Card]:
    found = Daily.objects.filter(date=day).values_list("variant", "deal", "deal__difficulty")
    deals, grades = {id: deal for id, deal, _ in found}, {id: grade for id, _, grade in found}
    items = [Item(rules, attempts.get(rules.id), grades.get(rules.id, "")) for rules in shown]
    results = [(i.rules, day, i.attempt.game if i.attempt and i.is_done else None) for i in items]
    friends = defaultdict(list)
    if player:
        today = Attempt.objects.of_friends(player).filter(daily__date=day)
        for attempt in today.select_related("game", "player"):
            friends[attempt.game.variant].append(attempt)
    return [
        Card(item, placing, deals.get(item.rules.id), friends[item.rules.id])
        for item, placing in zip(items, placings_of(player, results), strict=True)
    ]

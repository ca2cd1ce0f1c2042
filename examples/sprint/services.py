from datetime import datetime, timedelta

from django.db import transaction

from examples.sprint.mode import MODE
from games.cards.engine.rules import STEWART
from games.deals.services import NoDealYet, take
from games.play.models import Game
from games.play.services import NEW_GAMES, new_game
from games.players.models import Player

LIMIT = timedelta(minutes=3)


def start(player: Player, now: datetime) -> Game:
    NEW_GAMES.spend(player.id, now)
    with transaction.atomic():
        # The deal, and so its solution, opens to everyone as the game closes.
        if not (deal := take(STEWART, opens_at=now + LIMIT)):
            raise NoDealYet(STEWART)
        return new_game(player, MODE.name, STEWART, deal, opens_at=now, closes_at=now + LIMIT)

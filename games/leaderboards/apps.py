from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class Leaderboards(AppConfig):
    name = "games.leaderboards"

    def ready(self) -> None:
        from games.daily.models import Attempt
        from games.leaderboards import settling
        from games.players.models import Player
        from games.races.models import Rating

        post_save.connect(settling.note_attempt, Attempt)
        post_delete.connect(settling.note_attempt, Attempt)
        post_save.connect(settling.note_rating, Rating)
        post_delete.connect(settling.note_rating, Rating)
        post_save.connect(settling.note_player, Player)

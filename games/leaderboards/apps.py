from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class Leaderboards(AppConfig):
    name = "games.leaderboards"

    def ready(self) -> None:
        from games.daily.models import Attempt
        from games.leaderboards import settling
        from games.play.services import game_ended
        from games.players.models import Player
        from games.players.services import merging
        from games.races.models import Rating

        game_ended.connect(settling.note_result)
        post_save.connect(settling.note_attempt, Attempt)
        post_delete.connect(settling.note_attempt, Attempt)
        post_save.connect(settling.note_rating, Rating)
        post_delete.connect(settling.note_rating, Rating)
        post_save.connect(settling.note_player, Player)
        merging.connect(settling.note_merge)

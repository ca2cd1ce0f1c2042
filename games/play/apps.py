from django.apps import AppConfig


class Play(AppConfig):
    name = "games.play"

    def ready(self) -> None:
        from games.play.services import move_games_to_account
        from games.players.services import merging

        merging.connect(move_games_to_account)

from django.apps import AppConfig


class Races(AppConfig):
    name = "games.races"

    def ready(self) -> None:
        from games.play.services import game_ended
        from games.players.services import merging
        from games.races.services.seating import move_seats_to_account
        from games.races.services.settling import settle_after_game

        game_ended.connect(settle_after_game)
        merging.connect(move_seats_to_account)

from django.apps import AppConfig


class Pages(AppConfig):
    name = "games.pages"

    def ready(self) -> None:
        from games.pages.services import move_feedback_to_account
        from games.players.services import merging

        merging.connect(move_feedback_to_account)

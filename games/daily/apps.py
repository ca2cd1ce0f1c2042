from django.apps import AppConfig


class Daily(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        from games.daily.notices import tell_of_unranked_attempts
        from games.daily.services import list_open_attempts, move_attempts_to_account
        from games.players.services import merging, signed_up

        merging.connect(tell_of_unranked_attempts)  # First, while they are still the guest's.
        merging.connect(move_attempts_to_account)
        signed_up.connect(list_open_attempts)

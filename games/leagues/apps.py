from django.apps import AppConfig
from django.db.models.signals import post_delete


class Leagues(AppConfig):
    name = "games.leagues"

    def ready(self) -> None:
        from games.leagues.models import Membership
        from games.leagues.services import dissolve_if_empty

        post_delete.connect(dissolve_if_empty, Membership)

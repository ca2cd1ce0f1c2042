from django.apps import AppConfig


class FairPlay(AppConfig):
    name = "games.fairplay"
    verbose_name = "Fair play"

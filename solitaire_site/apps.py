from importlib import import_module

from django.apps import AppConfig


class Site(AppConfig):
    name = "solitaire_site"

    def ready(self) -> None:
        import_module("solitaire_site.hooks")

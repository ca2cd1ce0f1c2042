"""A service says no by raising one of these. A page or the API then shows its sentence."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.cards.engine.rules import VARIANTS, Rules, UnknownVariant, rules_for


class Refusal(Exception):
    status = 400
    title: StrOrPromise = _("That did not work")

    @property
    def headers(self) -> dict[str, str]:
        return {}


class Forbidden(Refusal):
    status = 403
    title = _("That is not open to you")


class NotFound(Refusal):
    status = 404
    title = _("Nothing here")


class Conflict(Refusal):
    status = 409
    title = _("That cannot be done now")


class TryLater(Refusal):
    status = 429
    title = _("Not so fast")

    def __init__(self, detail: str, seconds: int) -> None:
        super().__init__(detail)
        self.seconds = seconds

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.seconds)}


def game_named(variant: str) -> Rules:
    """The rules that a request names."""
    try:
        return rules_for(variant)
    except UnknownVariant:
        words = _("There is no game called %(name)s. The games are %(games)s.")
        raise NotFound(words % {"name": repr(variant[:40]), "games": ", ".join(VARIANTS)}) from None

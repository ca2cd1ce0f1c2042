"""A service says no by raising one of these. A page or the API then shows its sentence."""

from games.cards.engine.rules import Rules, UnknownVariant, rules_for


class Refusal(Exception):
    status = 400
    title = "That did not work"

    @property
    def headers(self) -> dict[str, str]:
        return {}


class Forbidden(Refusal):
    status = 403
    title = "That is not open to you"


class NotFound(Refusal):
    status = 404
    title = "Nothing here"


class Conflict(Refusal):
    status = 409
    title = "That cannot be done now"


class TryLater(Refusal):
    status = 429
    title = "Not so fast"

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
    except UnknownVariant as error:
        raise NotFound(str(error)) from None

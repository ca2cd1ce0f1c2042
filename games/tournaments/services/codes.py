"""The codes by which unfinished tournaments are found."""

import secrets
from datetime import datetime

from games.races.services.rooms import CODE_TRIES
from games.tournaments.models import CODE_LENGTH, Tournament
from games.web.refusals import NotFound

_SIGNS = "BCDFGHJKMNPQRSTVWXYZ34679"  # As a room's.


def new_code() -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(CODE_LENGTH))


def _tidy(typed: str) -> str:
    return "".join(typed.upper().replace("-", "").split())


def is_code(typed: str) -> bool:
    """Whether it is as long as a tournament's code, and so is not a room's."""
    return len(_tidy(typed)) == CODE_LENGTH


def find_by_code(typed: str, address: str, now: datetime) -> Tournament:
    """In any letter case, with any spaces or hyphens."""
    CODE_TRIES.spend(address, now)
    code, unfinished = _tidy(typed), Tournament.objects.filter(finished_at=None)
    if set(code) <= set(_SIGNS) and (tournament := unfinished.filter(code=code).first()):
        return tournament
    raise NotFound(f"No open tournament has that code, which is {CODE_LENGTH} letters and digits.")

"""Finding an unfinished tournament by its code, however that is typed."""

from datetime import datetime

from django.utils.translation import gettext as _

from games.races.codes import tidy_code
from games.races.services.rooms import CODE_TRIES
from games.tournaments.models import CODE_LENGTH, Tournament
from games.web.refusals import NotFound


def _with_code(typed: str) -> Tournament | None:
    return Tournament.objects.filter(code=tidy_code(typed), finished_at=None).first()


def page_of_code(typed: str) -> str | None:
    """For the rooms' box of codes, which has counted the try."""
    tournament = _with_code(typed)
    return tournament.get_absolute_url() if tournament else None


def find_by_code(typed: str, address: str, now: datetime) -> Tournament:
    CODE_TRIES.spend(address, now)
    if tournament := _with_code(typed):
        return tournament
    raise NotFound(
        _("No open tournament has that code, which is %(length)s letters and digits.")
        % {"length": CODE_LENGTH}
    )

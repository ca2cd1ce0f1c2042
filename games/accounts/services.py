from django.contrib.auth import hashers
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.players.credentials import issue_token, recheck_sockets
from games.players.models import Player
from games.web.limits.services import Limit
from games.web.refusals import Conflict

CHANGES = Limit(gettext_noop("Too many changes to your account."), 20, 3600)
PASSWORD_CHECKS = Limit(gettext_noop("Too many uses of your password."), 60, 600)
WRONG_PASSWORDS = Limit(gettext_noop("Too many tries at your password."), 10, 600)
MAX_TOKENS = 20


def check_password(player: Player, password: str) -> None:
    """For a player who is signed in already. Raises ValidationError if it is wrong."""
    now = timezone.now()
    PASSWORD_CHECKS.spend(player.id, now)
    WRONG_PASSWORDS.spend(player.id, now)
    # The player's own method would upgrade an old hash, and that signs every session out.
    if not hashers.check_password(password, player.password):
        raise ValidationError(_("That is not your password."))
    WRONG_PASSWORDS.refund(player.id, now)


def create_token(player: Player, label: str) -> str:
    if player.tokens.count() >= MAX_TOKENS:
        raise Conflict(
            _("You have %(n)s tokens, which is the most. Revoke one first.") % {"n": MAX_TOKENS}
        )
    return issue_token(player, label)


@transaction.atomic
def revoke_token(player: Player, id: str) -> None:
    player.tokens.filter(id=id).delete()
    recheck_sockets(player.id)

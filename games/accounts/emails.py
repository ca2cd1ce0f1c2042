"""Sending mail, and changing the address that can reset an account's password."""

import logging
from datetime import timedelta
from smtplib import SMTPException

from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts.models import FailedMail
from games.players.models import Player
from games.web.limits.services import Limit
from games.web.refusals import NotFound, TryLater

logger = logging.getLogger(__name__)

LINKS_PER_EMAIL = Limit(gettext_noop("Too many links sent to that e-mail address."), 3, 3600)
LINK_LASTS = timedelta(days=3)
FAILURES_STAY = timedelta(days=30)
_SALT = "new e-mail address"


def cause_of(error: Exception) -> str:
    """Without a mail server's own words, or a complaint about a header: both quote the address."""
    if isinstance(error, SMTPException | ValueError):
        return f"{type(error).__name__} {getattr(error, 'smtp_code', '')}".strip()
    return str(error)[:200]


def send(subject: str, body: str, to: str) -> bool:
    """Returns whether the mail server took it. A failure is kept for the operator."""
    try:
        send_mail(subject, body, None, [to])
    except (OSError, ValueError) as error:  # SMTP's errors are OSErrors.
        cause, now = cause_of(error), timezone.now()
        logger.warning("Mail could not be sent: %s", cause)
        FailedMail.objects.filter(failed_at__lt=now - FAILURES_STAY).delete()
        FailedMail.objects.create(subject=subject, cause=cause, failed_at=now)
        return False
    return True


def _state_of(player: Player) -> str:
    """A link carries this, and so stops working once it is used or the password changes."""
    unconfirmed = "?" if player.email and not player.email_confirmed else ""
    state = f"{player.password} {player.email}{unconfirmed}"
    return salted_hmac(_SALT, state, algorithm="sha256").hexdigest()


def set_email(player: Player, email: str, confirmed: bool) -> None:
    stored = Player.objects.filter(id=player.id, is_active=True)
    stored.update(email=email, email_confirmed=confirmed)


def ask_to_confirm(player: Player, request: HttpRequest) -> None:
    """Sends a link to the address that the account has, and tells the player how that went."""
    if not player.email or player.email_confirmed or not settings.SENDS_MAIL:
        return
    try:
        send_link(player, player.email)
    except (ValidationError, TryLater):
        words = _("No mail could be sent to %(email)s. See your account page.")
        messages.error(request, words % {"email": player.email})
    else:
        words = _("To confirm %(email)s, open the link that we have sent.")
        messages.success(request, words % {"email": player.email})


def send_link(player: Player, email: str) -> None:
    """Stores nothing: the link itself holds the new address."""
    LINKS_PER_EMAIL.spend(email.casefold())
    code = signing.dumps([player.id, email, _state_of(player)[:20]], salt=_SALT)
    link = settings.SITE_URL + reverse("accounts:email", args=[code])
    body = render_to_string("accounts/confirm_email.txt", {"name": player.name, "link": link})
    if not send(_("Confirm your e-mail address for Solitaire"), body, email):
        cause = _("No mail could be sent to that address. Check it, or try again later.")
        raise ValidationError({"email": cause})


def read_link(code: str) -> tuple[Player, str]:
    """The account, and the address that it asked for."""
    refusal = NotFound(_("This link has been used, or is too old. Ask again on your account page."))
    try:
        id, email, state = signing.loads(code, salt=_SALT, max_age=LINK_LASTS)
    except signing.BadSignature:
        raise refusal from None
    player = Player.objects.filter(id=id, is_active=True).first()
    if not player or not _state_of(player).startswith(state):
        raise refusal
    return player, email

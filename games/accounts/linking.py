"""Bringing a second device in, by a link that works once."""

from datetime import datetime, timedelta

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.accounts.forms import OwnerForm
from games.accounts.models import DeviceLink
from games.accounts.services import CHANGES
from games.daily.streaks import streak_of
from games.players.devices import remember_device
from games.players.models import Player
from games.players.services import sign_in
from games.web.links import link_to
from games.web.refusals import NotFound

LASTS = timedelta(minutes=10)
GONE = gettext_lazy(
    "This link has been used, or is more than ten minutes old. Make another on your first device."
)


def _working(code: str, now: datetime) -> DeviceLink | None:
    """A new password ends it, as it ends a session. So do signing up and deletion."""
    link = DeviceLink.objects.filter(code=code, expires_at__gt=now, player__is_active=True).first()
    return link if link and link.auth_hash == link.player.get_session_auth_hash() else None


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def make_link(request: HttpRequest) -> HttpResponse:
    player, now = Player.objects.get(pk=request.user.pk), timezone.now()
    form = OwnerForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        CHANGES.spend(player.id)
        made = DeviceLink(
            player=player, auth_hash=player.get_session_auth_hash(), expires_at=now + LASTS
        )
        made.save()  # In place of any earlier one.
        request.session["device_link"] = made.code
        return redirect("accounts:link")
    context: dict[str, object] = {"form": form}
    if link := _working(request.session.get("device_link", ""), now):
        url = link_to(request, reverse("accounts:enter", args=[link.code]))
        qr = segno.make_qr(url).svg_data_uri(light="#fff", border=3, omitsize=True)
        context |= {"link": url, "qr": qr, "seconds": (link.expires_at - now).seconds}
    return render(request, "accounts/link.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def enter(request: HttpRequest, code: str) -> HttpResponse:
    """A GET only asks, since chat apps fetch links, and anyone could send one."""
    now = timezone.now()
    if not (link := _working(code, now)):
        raise NotFound(str(GONE))
    here = request.user if isinstance(request.user, Player) else None
    history = request.POST.get("history")
    has_guest = here is not None and here.is_guest
    if request.method != "POST" or here == link.player or (has_guest and history is None):
        context: dict[str, object] = {"player": link.player}
        if here and has_guest:
            games = here.games.filter(seq__gt=0).count()
            context |= {"games": games, "streak": streak_of(here, now).current}
        return render(request, "accounts/enter.html", context)
    with transaction.atomic():
        if not DeviceLink.objects.filter(code=code).delete()[0]:
            raise NotFound(str(GONE))
        sign_in(request, link.player, keeps_guest=history == "keep")
    words = _("You are now playing as %(name)s.")
    messages.success(request, words % {"name": link.player.marked_name})
    remember_device(request, response := redirect("/"), link.player.id)
    return response

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.friends.services import challenges, following
from games.friends.services.presence import online_among
from games.players.credentials import player_of
from games.players.models import Player
from games.web.refusals import Forbidden, game_named
from games.web.repeats import once


def _player(request: HttpRequest) -> Player:
    if player := player_of(request):
        return player
    raise Forbidden(_("Sign in to see your challenges."))


@once
@require_POST
def offer(request: HttpRequest, id: str) -> HttpResponse:
    sender, rules = _player(request), game_named(request.POST.get("variant", ""))
    recipient = following.other_player(sender, id)
    return redirect(challenges.offer(sender, recipient, rules, timezone.now()))


@require_safe
@never_cache
def show(request: HttpRequest, id: str) -> HttpResponse:
    """Where its sender waits. It loads again at each change, and so leads them to the table."""
    player, now = _player(request), timezone.now()
    version = challenges.latest_version(player.id)  # First, so that no change slips between.
    challenge = challenges.find(player, id)
    if challenge.race:
        return redirect(challenge.race)
    is_sender = challenge.sender == player
    other = challenge.recipient if is_sender else challenge.sender
    context = {
        "challenge": challenge,
        "version": version,
        "is_sender": is_sender,
        "other": other,
        "is_online": is_sender and bool(online_among([other.id], now)),
        "seconds_left": challenge.seconds_left(now),
    }
    return render(request, "friends/challenge.html", context)


@require_safe
@never_cache
def notice(request: HttpRequest) -> HttpResponse:
    """A fragment, which is empty if there is nothing to tell."""
    player, now = player_of(request), timezone.now()
    if not player or not (challenge := challenges.notice_for(player, now)):
        return HttpResponse()
    context = {
        "challenge": challenge,
        "seconds_left": challenge.seconds_left(now),
        "seat": challenges.seat_in(challenge, player),
    }
    return render(request, "friends/notice.html", context)


@require_POST
def record(request: HttpRequest, id: str) -> HttpResponse:
    return redirect(challenges.record(_player(request), id, timezone.now()))


@require_POST
def accept(request: HttpRequest, id: str) -> HttpResponse:
    try:
        seat = challenges.accept(_player(request), id, timezone.now())
    except challenges.NotOpen:
        return redirect("friends:challenge", id)  # It says what has become of it.
    return redirect("races:game", seat.game_id)


@require_POST
def call_off(request: HttpRequest, id: str) -> HttpResponse:
    challenges.call_off(_player(request), id, timezone.now())
    return redirect("friends:index")


@require_POST
def put_off(request: HttpRequest, id: str) -> HttpResponse:
    challenges.put_off(_player(request), id, timezone.now())
    return redirect("friends:index")

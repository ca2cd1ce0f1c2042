"""Finding accounts that learn each daily as a guest first. docs/fair-play.md gives the rule."""

import re
from collections import defaultdict
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.daily.models import Attempt
from games.fairplay.models import Origin, Previewer
from games.play.models import Game
from games.players.devices import COOKIE
from games.web.limits.services import address_of

KEPT = timedelta(days=13, hours=12)  # So that it is gone within two weeks, though the job is late.
JUST_AFTER = timedelta(hours=1)  # From the guest's first sight of the cards to the account's Start.
ONE_SITTING = timedelta(hours=3)
CROWD = 6  # Players on one network in a day. Among so many, somebody always follows a guest.
FEWEST_DAYS, SHARE_OF_DAYS = 5, 2 / 3


def note_origin(attempt: Attempt, request: HttpRequest) -> None:
    """The hashes are keyed by the day too, so that they link no day to another."""

    def hashed(text: str) -> str:
        whole = f"{attempt.daily.date} {address_of(request)} {text}"
        return salted_hmac("origins", whole, algorithm="sha256").hexdigest()[:16]

    # A private window is not one in which an account has signed in or out, as a family's is.
    if not (attempt.player.is_guest and COOKIE in request.COOKIES):
        browser = re.sub(r"[\d._]+", "", request.headers.get("User-Agent", ""))
        Origin.objects.create(attempt=attempt, network=hashed(""), browser=hashed(f"/{browser}"))


class Start(NamedTuple):
    network: str
    browser: str
    at: datetime
    daily: int
    day: date
    player: str
    is_guest: bool
    seen_at: datetime | None
    has_history: bool  # Its player has a game from another sitting.


def _starts() -> dict[str, list[Start]]:
    """By network, and so by day."""
    others = Game.objects.filter(player=OuterRef("attempt__player")).exclude(
        created_at__range=(OuterRef("at") - ONE_SITTING, OuterRef("at") + ONE_SITTING)
    )
    people = Origin.objects.filter(attempt__player__is_bot=False, attempt__player__is_active=True)
    by_network = defaultdict(list)
    for fields in people.values_list(
        *("network", "browser", "at", "attempt__daily", "attempt__daily__date", "attempt__player"),
        *("attempt__player__is_guest", "attempt__game__opens_at", Exists(others)),
    ).iterator():
        by_network[fields[0]].append(Start._make(fields))
    return by_network


def _minutes_after_a_guest(own: Start, network: list[Start]) -> int | None:
    alike = [each for each in network if each.browser == own.browser and each.player != own.player]
    if not all(each.is_guest for each in alike):  # Accounts share this kind of browser honestly.
        return None
    one_offs = (each for each in alike if each.daily == own.daily and not each.has_history)
    waits = [own.at - each.seen_at for each in one_offs if each.seen_at and each.seen_at < own.at]
    return min(waits).seconds // 60 if waits and min(waits) <= JUST_AFTER else None


def list_previewers() -> bool:
    """A job of the worker's. It does all that there is to do, so it returns False."""
    now = timezone.now()
    Origin.objects.filter(at__lt=now - KEPT).delete()
    played: dict[str, set[str]] = defaultdict(set)
    signs: dict[str, dict[str, int]] = defaultdict(dict)
    for network in _starts().values():
        is_crowd = len({each.player for each in network}) >= CROWD
        for own in (each for each in network if not each.is_guest):
            played[own.player].add(str(own.day))
            if not is_crowd and (minutes := _minutes_after_a_guest(own, network)) is not None:
                signs[own.player][str(own.day)] = minutes
    for player, days in signs.items():
        if len(days) >= FEWEST_DAYS:
            _list(player, days, played[player], now)
    return False


def _list(player: str, signs: dict[str, int], played: set[str], now: datetime) -> None:
    listings = Previewer.objects.filter(player=player)
    judged = max((day for each in listings.filter(dismissed=True) for day in each.days), default="")
    days = {day: minutes for day, minutes in signs.items() if day > judged}
    if len(days) >= max(FEWEST_DAYS, SHARE_OF_DAYS * sum(day > judged for day in played)):
        listing, is_new = listings.get_or_create(
            player_id=player, dismissed=False, defaults={"days": days, "listed_at": now}
        )
        if not is_new:
            listings.filter(id=listing.id, dismissed=False).update(days=listing.days | days)

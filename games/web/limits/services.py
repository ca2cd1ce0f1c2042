from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import ip_network
from math import ceil

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, ngettext

from games.web.limits.models import Allowance
from games.web.refusals import TryLater


@dataclass(frozen=True)
class Limit:
    """So many of a thing in each window of so many seconds."""

    refusal: str  # Marked with `gettext_noop`, since it also names the limit.
    most: int
    seconds: int

    def spend(self, who: str, now: datetime | None = None) -> None:
        """Counts one against a player's id or an address. Raises TryLater past the limit."""
        if not settings.LIMITS:
            return
        now = now or timezone.now()
        key, left = self._key(who, now), ceil(self.seconds - now.timestamp() % self.seconds)
        if not self._take(key) and not self._start(key, now + timedelta(seconds=left)):
            raise TryLater(f"{gettext(self.refusal)} {_try_again(left)}", left)

    def refund(self, who: str, now: datetime) -> None:
        """Takes back what was spent at `now`. Spending first keeps simultaneous tries in bounds."""
        Allowance.objects.filter(key=self._key(who, now)).update(used=F("used") - 1)

    def _take(self, key: str) -> bool:
        return Allowance.objects.filter(key=key, used__lt=self.most).update(used=F("used") + 1) > 0

    def _start(self, key: str, expires_at: datetime) -> bool:
        """Takes the first of a window, which another request may be starting too."""
        unused = Allowance(key=key, used=0, expires_at=expires_at)
        Allowance.objects.bulk_create([unused], ignore_conflicts=True)
        return self._take(key)

    def _key(self, who: str, now: datetime) -> str:
        """Hashed, so that the table holds no address or name."""
        window = now.timestamp() // self.seconds
        return salted_hmac("limits", f"{self}:{window}:{who}", algorithm="sha256").hexdigest()


def _try_again(seconds: int) -> str:
    if seconds < 120:
        one = ngettext("Try again in %(n)s second.", "Try again in %(n)s seconds.", seconds)
        return one % {"n": seconds}
    minutes = ceil(seconds / 60)
    many = ngettext("Try again in %(n)s minute.", "Try again in %(n)s minutes.", minutes)
    return many % {"n": minutes}


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """One IPv4 address, or the /64 that one IPv6 customer is free to roam in."""
    if ":" in address and "." not in address:
        with suppress(ValueError):  # A proxy may name a client in some other way.
            return str(ip_network(f"{address}/64", strict=False))
    return address


def forget_old_windows(now: datetime) -> None:
    Allowance.objects.filter(expires_at__lt=now).delete()

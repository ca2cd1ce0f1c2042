from datetime import date, datetime, tzinfo

from django.utils import timezone


def zone_of(request: object) -> tzinfo:
    return timezone.get_current_timezone()


def today_for(request: object, now: datetime) -> date:
    return timezone.localdate(now)

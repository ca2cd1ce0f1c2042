"""Days that are still open take the later close. Those that have closed are marked, and stay."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.db import migrations, models
from django.utils import timezone

OLD_CLOSE = timedelta(hours=26)  # After the date begins in UTC.
NEW_CLOSE = timedelta(hours=38)


def close_later(apps: Any, schema_editor: object) -> None:
    dailies = apps.get_model("daily", "Daily").objects
    deals, games = apps.get_model("deals", "Deal").objects, apps.get_model("play", "Game").objects
    last_closed = (timezone.now() - OLD_CLOSE).date()
    dailies.filter(date__lte=last_closed).update(by_utc=True)
    for daily in dailies.filter(date__gt=last_closed):
        close = datetime.combine(daily.date, time(), UTC) + NEW_CLOSE
        deals.filter(id=daily.deal_id).update(opens_at=close)
        games.filter(attempt__daily=daily, ended_at=None).update(closes_at=close)


class Migration(migrations.Migration):
    dependencies = [("daily", "0001_initial")]

    operations = [
        migrations.AddField("daily", "by_utc", models.BooleanField(default=False)),
        migrations.RunPython(close_later, migrations.RunPython.noop),
    ]

"""Each day stores its close, and those picked without a par are queued for the worker, once."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.db import migrations, models


def store_closes(apps: Any, schema_editor: object) -> None:
    dailies = apps.get_model("daily", "Daily").objects
    for day, is_early in set(dailies.values_list("date", "before_forgiveness")):
        close = datetime.combine(day, time(), UTC) + timedelta(hours=26 if is_early else 38)
        dailies.filter(date=day, before_forgiveness=is_early).update(closes_at=close)


def ask_for_pars(apps: Any, schema_editor: object) -> None:
    dailies, wanted = apps.get_model("daily", "Daily"), apps.get_model("daily", "WantedDaily")
    without = dailies.objects.filter(deal__proof_version=1, deal__runs=None).order_by("date")
    wanted.objects.bulk_create(wanted(**each) for each in without.values("variant", "date"))


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_close_later"), ("deals", "0003_offline_deals")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("daily", "by_utc", "before_forgiveness"),
                migrations.AlterField(
                    "daily",
                    "before_forgiveness",
                    models.BooleanField(db_column="by_utc", default=False),
                ),
            ]
        ),
        migrations.CreateModel(
            name="WantedDaily",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("variant", models.CharField(max_length=20)),
                ("date", models.DateField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("date", "variant"), name="wanted_once")
                ]
            },
        ),
        migrations.AddField(
            "daily",
            "closes_at",
            models.DateTimeField(default=datetime(2000, 1, 1, tzinfo=UTC)),
            preserve_default=False,
        ),
        migrations.RunPython(store_closes, migrations.RunPython.noop),
        migrations.RunPython(ask_for_pars, migrations.RunPython.noop),
    ]

import django.utils.timezone
from django.db import migrations, models

import games.web.ids


class Migration(migrations.Migration):
    dependencies = [
        ("live", "0002_joined_at"),
    ]

    operations = [
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("heard_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "id",
                    models.CharField(
                        default=games.web.ids.new_id,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("place", models.CharField(blank=True, db_index=True, max_length=16)),
                ("holder", models.CharField(max_length=16)),
            ],
            options={
                "abstract": False,
            },
        ),
    ]

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0008_bots_and_repeat_wins")]

    operations = [
        migrations.DeleteModel("Readiness"),
        migrations.RenameField("ticket", "renewed_at", "heard_at"),
        migrations.AlterField(
            "ticket", "heard_at", models.DateTimeField(default=django.utils.timezone.now)
        ),
        migrations.AddField("seat", "script", models.JSONField(null=True)),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_one_lease"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="members_only",
            field=models.BooleanField(default=False),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0011_no_paces"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="host_seat",
            field=models.SmallIntegerField(null=True),
        ),
    ]

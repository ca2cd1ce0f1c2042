from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("friends", "0001_initial"),
    ]

    operations = [
        migrations.DeleteModel(
            name="Presence",
        ),
    ]

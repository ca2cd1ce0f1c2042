from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("derived", "0001_initial")]

    operations = [
        migrations.RemoveIndex("stale", "newest_stale"),
        migrations.DeleteModel("Version"),
        migrations.CreateModel(
            name="Version",
            fields=[
                ("id", models.SmallIntegerField(primary_key=True, serialize=False)),
                ("number", models.BigIntegerField(default=0)),
            ],
        ),
    ]

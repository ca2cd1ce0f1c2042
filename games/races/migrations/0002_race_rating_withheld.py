from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="race",
            name="rating_withheld",
            field=models.BooleanField(default=False),
        ),
    ]

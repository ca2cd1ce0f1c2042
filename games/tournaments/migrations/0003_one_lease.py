from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0004_game_unfinished_games"),
        ("tournaments", "0002_usual_schedules"),
    ]

    operations = [
        migrations.RenameModel(
            old_name="Result",
            new_name="Placing",
        ),
        migrations.DeleteModel(
            name="Attendance",
        ),
    ]

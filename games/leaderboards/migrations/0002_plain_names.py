from django.db import migrations, models

RENAMES = [
    migrations.RenameModel("Ladder", "BoardIndex"),
    migrations.AlterModelTable("BoardIndex", "leaderboards_ladder"),
    migrations.RenameField("BoardIndex", "marks", "bounds"),
    migrations.AlterField(
        "BoardIndex", "bounds", models.JSONField(db_column="marks", default=list)
    ),
    migrations.RemoveConstraint("Standing", "one_standing"),
    # The key goes first, or RenameField would alter the first migration's own, in memory.
    migrations.AlterField(
        "Standing",
        "pk",
        models.CompositePrimaryKey(
            "board", "key", blank=True, editable=False, primary_key=True, serialize=False
        ),
    ),
    migrations.RenameField("Standing", "ladder", "board"),
    migrations.AlterField("Standing", "board", models.CharField(db_column="ladder", max_length=48)),
    migrations.AddConstraint(
        "Standing", models.UniqueConstraint(fields=("player", "board"), name="one_standing")
    ),
]


class Migration(migrations.Migration):
    """Only the names in Python change. The tables and columns keep theirs."""

    dependencies = [("leaderboards", "0001_initial")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=RENAMES)]

from django.db import migrations


class Migration(migrations.Migration):
    """The boards keep every public streak."""

    dependencies = [("progress", "0004_count_by_own_date")]

    operations = [migrations.DeleteModel("StreakTotal")]

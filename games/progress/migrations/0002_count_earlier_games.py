from django.db import migrations

# By player, since a batch reads all the dailies of each player in it.
QUEUE = """
    INSERT INTO progress_recount (game_id)
    SELECT id FROM play_game WHERE ended_at IS NOT NULL AND seq > 0 ORDER BY player_id
"""


class Migration(migrations.Migration):
    dependencies = [("progress", "0001_initial")]
    operations = [migrations.RunSQL(QUEUE, migrations.RunSQL.noop)]

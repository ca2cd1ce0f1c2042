from django.db import migrations, models

KINDS = [
    ("room", "Private race"),
    ("quick", "Quick race"),
    ("recording", "Against a recording"),
    ("computer", "Against the computer"),
    ("round", "Tournament round"),
]


class Migration(migrations.Migration):
    dependencies = [("races", "0010_pacers_become_computers")]

    operations = [
        migrations.RemoveField("seat", "pace"),
        migrations.AlterField("race", "kind", models.CharField(choices=KINDS, max_length=10)),
    ]

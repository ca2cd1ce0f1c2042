import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.players.names
import games.web.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leagues", "0001_initial"),
        ("play", "0003_follow_up_due"),
        ("races", "0007_rounds_and_computers"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Schedule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(max_length=40, validators=[games.players.names.check_name]),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                (
                    "weekday",
                    models.SmallIntegerField(
                        blank=True,
                        choices=[
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ],
                        help_text="In UTC. Blank for every day.",
                        null=True,
                    ),
                ),
                (
                    "hour",
                    models.SmallIntegerField(
                        blank=True,
                        help_text="In UTC. Blank for every hour.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(23),
                        ],
                    ),
                ),
                (
                    "minute",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(59),
                        ],
                    ),
                ),
                ("variants", models.JSONField(blank=True, default=list, verbose_name="games")),
                (
                    "rounds",
                    models.SmallIntegerField(
                        help_text="A game of two decks has a third as many, which take as long in all.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "minutes",
                    models.SmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(60),
                        ],
                        verbose_name="minutes a round",
                    ),
                ),
                (
                    "break_seconds",
                    models.SmallIntegerField(
                        default=20,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(600),
                        ],
                    ),
                ),
                (
                    "fill_to",
                    models.SmallIntegerField(
                        default=4,
                        help_text="Computer rivals bring a round up to this many racers. 0 for none.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(6),
                        ],
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.web.ids.new_id,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("code", models.CharField(max_length=5)),
                (
                    "name",
                    models.CharField(
                        blank=True, max_length=40, validators=[games.players.names.check_name]
                    ),
                ),
                ("variant", models.CharField(max_length=20)),
                (
                    "format",
                    models.CharField(
                        choices=[("points", "Points"), ("knockout", "Knockout")],
                        default="points",
                        max_length=10,
                    ),
                ),
                ("rounds", models.SmallIntegerField()),
                ("minutes", models.SmallIntegerField()),
                ("break_seconds", models.SmallIntegerField(default=20)),
                ("listed", models.BooleanField(default=False)),
                ("allows_bots", models.BooleanField(default=False)),
                ("fill_to", models.SmallIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("starts_at", models.DateTimeField(null=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("round", models.SmallIntegerField(default=0)),
                ("next_round_at", models.DateTimeField(null=True)),
                (
                    "needs",
                    models.CharField(
                        blank=True,
                        choices=[("players", "Players"), ("deal", "Deal")],
                        max_length=10,
                    ),
                ),
                ("paused_until", models.DateTimeField(null=True)),
                ("resumes_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("version", models.IntegerField(default=0)),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournaments",
                        to="leagues.league",
                    ),
                ),
                (
                    "schedule",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournaments",
                        to="tournaments.schedule",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.SmallIntegerField()),
                ("is_scored", models.BooleanField(default=False)),
                (
                    "race",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournament_round",
                        to="races.race",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dealt_rounds",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.web.ids.new_id,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("level", models.SmallIntegerField(null=True)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("has_left", models.BooleanField(default=False)),
                ("is_removed", models.BooleanField(default=False)),
                ("points", models.IntegerField(default=0)),
                ("wins", models.SmallIntegerField(default=0)),
                ("reached", models.SmallIntegerField(default=0)),
                ("place", models.SmallIntegerField(null=True)),
                ("is_out", models.BooleanField(default=False)),
                ("trophy", models.SmallIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Attendance",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("renewed_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.SmallIntegerField()),
                ("place", models.SmallIntegerField(null=True)),
                ("points", models.IntegerField(default=0)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="round_result",
                        to="play.game",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="tournaments.round",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("round", "entry"), name="one_result")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("finished_at", None)), fields=["due_at"], name="tournaments_due"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["listed", "-finished_at"], name="recent_tournaments"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at", None)),
                fields=("code",),
                name="one_tournament_code",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(
                fields=("schedule", "starts_at"), name="one_at_a_time"
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("is_scored", False)), fields=["race"], name="open_rounds"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_round"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["tournament", "player"], name="tournament_entries"),
        ),
    ]

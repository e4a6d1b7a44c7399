import django.db.models.deletion
from django.db import migrations, models

import sheets.models.fields
import sheets.models.table
from sheets.migrations.steps import carrying_on, sessions


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0002_typed_events"),
    ]

    operations = [
        migrations.CreateModel(
            name="Clock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", sheets.models.fields.Line(max_length=60)),
                (
                    "size",
                    sheets.models.fields.Number(default=6, high=40, low=1, verbose_name="boxes"),
                ),
                ("filled", sheets.models.fields.Number(default=0, high=40, low=0)),
                ("secret", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Handout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", sheets.models.fields.Line(max_length=60)),
                ("text", sheets.models.fields.Text(blank=True, max_length=20000)),
                ("shown_at", models.PositiveIntegerField(null=True)),
                ("put_away_at", models.PositiveIntegerField(default=0)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Knock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(max_length=64)),
                ("device", sheets.models.fields.Line(max_length=60)),
                ("code", models.CharField(max_length=4)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("refused", "Refused"),
                            ("lapsed", "Lapsed"),
                            ("overtaken", "Overtaken"),
                            ("seat-changed", "Seat Changed"),
                        ],
                        default="waiting",
                        max_length=12,
                    ),
                ),
                ("expires", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="LinkAlias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("salt", models.CharField(max_length=12)),
                ("token_hash", models.CharField(max_length=64, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="PartyNotes",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    sheets.models.fields.Text(
                        blank=True, max_length=20000, verbose_name="party notes"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(default=sheets.models.table.new_key, unique=True)),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="PreparedClock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", sheets.models.fields.Line(max_length=60)),
                (
                    "size",
                    sheets.models.fields.Number(default=6, high=40, low=1, verbose_name="boxes"),
                ),
                ("secret", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="PreparedComplication",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", sheets.models.fields.Line(max_length=60)),
                (
                    "effect",
                    sheets.models.fields.Line(
                        choices=[
                            ("complication", "Complication"),
                            ("advantage", "Advantage"),
                            ("penalty", "Penalty"),
                            ("bonus", "Bonus dice"),
                        ],
                        default="complication",
                        max_length=60,
                    ),
                ),
                ("weight", sheets.models.fields.Number(default=1, high=10, low=1)),
                ("in_force", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="PreparedScene",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", sheets.models.fields.Line(max_length=60)),
                (
                    "notes",
                    sheets.models.fields.Text(
                        blank=True, max_length=20000, verbose_name="scene notes"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("begun_at", models.PositiveIntegerField(null=True)),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="SessionName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", sheets.models.fields.Line(blank=True, max_length=60)),
            ],
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.TextField()),
                ("text", models.TextField()),
                ("tap", models.TextField()),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="skill",
            name="one_skill_per_name",
        ),
        migrations.AddField(
            model_name="character",
            name="lurking",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="character",
            name="off_stage",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="character",
            name="sitting_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="combatant",
            name="turn_given_by",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="complication",
            name="last_round",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="complication",
            name="rounds",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="device",
            name="added",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="device",
            name="label",
            field=sheets.models.fields.Line(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="device",
            name="seen",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="cause",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="luck",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="opens_session",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="prompt",
            name="excused_at",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="last_taps",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="seat",
            name="offered_session",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="played",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="seat",
            name="visibility",
            field=models.CharField(
                choices=[
                    ("everyone", "Everyone"),
                    ("private", "GM and me"),
                    ("blind", "Only the GM"),
                ],
                default="everyone",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="amending",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="table",
            name="deleted_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="is_solo",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="log_bytes",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="played_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="session",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="webhook",
            name="began",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="webhook",
            name="claimed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="webhook",
            name="dropped",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="webhook",
            name="dropped_count",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="webhook",
            name="suspect",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="adjustment",
            name="character",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="sheets.character",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("cause__isnull", False)),
                fields=["table", "cause"],
                name="consequences",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                condition=models.Q(("opens_session__isnull", False)),
                fields=("table", "opens_session"),
                name="sessions",
            ),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.UniqueConstraint(
                condition=models.Q(("removed", False)),
                fields=("character", "name"),
                name="one_skill_per_name",
            ),
        ),
        migrations.AddField(
            model_name="clock",
            name="announcement",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="sheets.event",
            ),
        ),
        migrations.AddField(
            model_name="clock",
            name="ended_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="sheets.event",
            ),
        ),
        migrations.AddField(
            model_name="clock",
            name="origin",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="sheets.event",
            ),
        ),
        migrations.AddField(
            model_name="clock",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="clocks",
                to="sheets.table",
            ),
        ),
        migrations.AddField(
            model_name="adjustment",
            name="clock",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="adjustments",
                to="sheets.clock",
            ),
        ),
        migrations.AddField(
            model_name="handout",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="handouts",
                to="sheets.table",
            ),
        ),
        migrations.AddField(
            model_name="knock",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="knocks", to="sheets.seat"
            ),
        ),
        migrations.AddField(
            model_name="knock",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="knocks",
                to="sheets.table",
            ),
        ),
        migrations.AddField(
            model_name="linkalias",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="link_aliases",
                to="sheets.table",
            ),
        ),
        migrations.AddField(
            model_name="partynotes",
            name="table",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.table"
            ),
        ),
        migrations.AddField(
            model_name="picture",
            name="character",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="sheets.character",
            ),
        ),
        migrations.AddField(
            model_name="picture",
            name="handout",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="sheets.handout",
            ),
        ),
        migrations.AddField(
            model_name="picture",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pictures",
                to="sheets.table",
            ),
        ),
        migrations.AddField(
            model_name="preparedscene",
            name="cast",
            field=models.ManyToManyField(related_name="scenes", to="sheets.character"),
        ),
        migrations.AddField(
            model_name="preparedscene",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="scenes",
                to="sheets.table",
            ),
        ),
        migrations.AddField(
            model_name="preparedcomplication",
            name="scene",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="complications",
                to="sheets.preparedscene",
            ),
        ),
        migrations.AddField(
            model_name="preparedclock",
            name="scene",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="clocks",
                to="sheets.preparedscene",
            ),
        ),
        migrations.AddField(
            model_name="handout",
            name="scene",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="handouts",
                to="sheets.preparedscene",
            ),
        ),
        migrations.AddField(
            model_name="sessionname",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="session_names",
                to="sheets.table",
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="versions",
                to="sheets.table",
            ),
        ),
        migrations.AddConstraint(
            model_name="knock",
            constraint=models.UniqueConstraint(
                fields=("browser", "table"), name="one_knock_per_browser"
            ),
        ),
        migrations.AddConstraint(
            model_name="sessionname",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_name_per_session"
            ),
        ),
        migrations.RunPython(carrying_on.keep_fighters_hidden),
        migrations.RunPython(carrying_on.find_where_discord_began),
        migrations.RunPython(sessions.upgrade),
    ]

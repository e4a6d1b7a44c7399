import django.db.models.deletion
from django.db import migrations, models

import sheets.models.fields
from sheets.migrations.steps import sessions


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0011_solo_sheets"),
    ]

    operations = [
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
            model_name="seat",
            name="offered_session",
            field=models.PositiveIntegerField(default=0),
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
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                condition=models.Q(("opens_session__isnull", False)),
                fields=("table", "opens_session"),
                name="sessions",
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
        migrations.AddConstraint(
            model_name="sessionname",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_name_per_session"
            ),
        ),
        migrations.RunPython(sessions.upgrade, migrations.RunPython.noop),
    ]

import django.db.models.deletion
from django.db import migrations, models

import sheets.models.fields
from sheets.migrations.steps import typed_events


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=60)),
                ("before", models.BigIntegerField()),
                ("amount", models.BigIntegerField()),
                ("is_step", models.BooleanField()),
                ("high", models.PositiveIntegerField(null=True)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="combatant",
            name="roll",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="sheets.event",
            ),
        ),
        migrations.AddField(
            model_name="complication",
            name="cleared_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="sheets.event",
            ),
        ),
        migrations.AddField(
            model_name="complication",
            name="origin",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="sheets.event",
            ),
        ),
        migrations.AddField(
            model_name="complication",
            name="renews",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="by",
            field=sheets.models.fields.Line(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="prompt",
            name="put_away",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="prompt",
            name="withdrawn_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="sheets.event",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="private_notes",
            field=models.BooleanField(default=True),
        ),
        migrations.AlterField(
            model_name="event",
            name="kind",
            field=models.CharField(max_length=32),
        ),
        migrations.AlterField(
            model_name="prompt",
            name="kind",
            field=models.CharField(max_length=12),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("kind", "fight_ended")),
                fields=["table", "number"],
                name="fights",
            ),
        ),
        migrations.AddField(
            model_name="adjustment",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.character"
            ),
        ),
        migrations.AddField(
            model_name="adjustment",
            name="event",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="adjustments",
                to="sheets.event",
            ),
        ),
        migrations.RunPython(typed_events.upgrade),
        migrations.AlterField(
            model_name="complication",
            name="origin",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="sheets.event"
            ),
        ),
    ]

import django.db.models.deletion
from django.db import migrations, models

import sheets.models.table


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0009_excused_requests"),
    ]

    operations = [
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
                (
                    "character",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.character",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="sheets.table",
                    ),
                ),
            ],
        ),
    ]

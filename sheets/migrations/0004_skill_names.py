"""The database refuses only exact repeats of a skill’s name: each one folds case differently."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0003_outbox"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="skill",
            name="one_skill_per_name",
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.UniqueConstraint(
                condition=models.Q(("removed", False)),
                fields=("character", "name"),
                name="one_skill_per_name",
            ),
        ),
    ]

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_hidden(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """An NPC that is hidden in a fight under way must not be shown by a reroll."""
    database = editor.connection.alias
    fighters = apps.get_model("sheets", "Combatant").objects.using(database).values("character")
    characters = apps.get_model("sheets", "Character").objects.using(database)
    characters.filter(hidden=True, pk__in=fighters).update(lurking=True)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0007_stage_and_clocks")]

    operations = [migrations.RunPython(keep_hidden)]

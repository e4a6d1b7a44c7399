from django.db import models

from sheets.models.character import Character
from sheets.models.handout import Handout
from sheets.models.table import Table, new_key


class Picture(models.Model):
    """A picture at a table, as `sheets.pictures` made it. It is replaced, and never changed."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="pictures")
    key = models.SlugField(unique=True, default=new_key)
    """Names it in its address, which browsers cache. A restore could use an id again."""
    character = models.OneToOneField(Character, models.CASCADE, related_name="+", null=True)
    """Whose portrait it is."""
    handout = models.OneToOneField(Handout, models.CASCADE, related_name="+", null=True)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.key


def portrait_of(character: Character) -> bytes | None:
    picture = Picture.objects.filter(character=character).first()
    return bytes(picture.content) if picture else None

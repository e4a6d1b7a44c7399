"""An Xceptional character and the lines on its sheet."""

from django.db import models
from django.db.models import F, Q

from engine.xceptional.heroes import ABILITIES, CLASSES
from engine.xceptional.ranks import MAX_RANK, MAX_SCORE
from sheets.models.character import Character, Entry
from sheets.models.fields import Line, Number, Text, options


class Hero(Character):
    hero_class = Line("class", choices=options(CLASSES))
    level = Number(low=1, high=99, default=1)


def score_after_resizing(current: int, old_full: int, new_full: int) -> int:
    """After the full score changes, lost points stay lost, but nobody falls or wakes."""
    return current and max(current + new_full - old_full, 1)


class AbilityScore(Entry):
    character = models.ForeignKey(Hero, models.CASCADE, related_name="scores")
    full = Number("score", low=1, high=MAX_SCORE)
    current = Number(low=0, high=MAX_SCORE)

    class Meta(Entry.Meta):
        constraints = [
            models.UniqueConstraint(fields=["character", "name"], name="one_score_per_ability"),
            models.CheckConstraint(condition=Q(name__in=ABILITIES), name="known_ability"),
            models.CheckConstraint(condition=Q(current__lte=F("full")), name="current_within_full"),
        ]

    @property
    def summary(self) -> str:
        return str(self.full) if self.current == self.full else f"{self.current} of {self.full}"

    def follow_full(self, before: int) -> None:
        self.current = score_after_resizing(self.current, before, self.full)


class Skill(Entry):
    """A skill, or one of the six combat ranks. Rank 0 is Unskilled."""

    character = models.ForeignKey(Hero, models.CASCADE, related_name="skills")
    ability = Line(choices=options(ABILITIES))
    rank = Number(low=0, high=int(MAX_RANK), default=1)
    combat = models.BooleanField(default=False)

    class Meta(Entry.Meta):
        # Each database has its own idea of letter case, so `name_key` judges the near misses.
        constraints = [
            models.UniqueConstraint(
                fields=["character", "name"], condition=Q(removed=False), name="one_skill_per_name"
            )
        ]

    @property
    def summary(self) -> str:
        return str(self.rank or "Unskilled")


class Xception(Entry):
    character = models.ForeignKey(Hero, models.CASCADE, related_name="xceptions")
    text = Text()

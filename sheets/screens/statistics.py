"""How the dice have fallen, from the rolls whose results a viewer may see."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from django.db.models import Count, F, Sum, TextField, Value
from django.db.models.functions import Length, Replace

from engine.dice import FACES
from engine.luck import UNUSUAL, FaceCounts, Successes
from engine.plan import Verdict
from sheets import access
from sheets.access import Viewer
from sheets.events import codec
from sheets.models import Table

CHART_HEIGHT = 100


@dataclass
class Tally:
    faces: Counter[int] = field(default_factory=Counter)
    rolls_at: Counter[Fraction] = field(default_factory=Counter)
    won: int = 0


@dataclass(frozen=True)
class Luck:
    name: str
    faces: FaceCounts
    successes: Successes

    @property
    def of_faces(self) -> str:
        likelihood = self.faces.likelihood
        if likelihood is None:
            return "Too few dice to tell."
        if likelihood >= UNUSUAL:
            return "Ordinary luck: fair dice are often this uneven."
        return f"Unusual: fair dice are this uneven {_rarely(likelihood)}."

    @property
    def of_successes(self) -> str:
        likelihood = self.successes.likelihood
        if likelihood is None:
            return "Too few rolls to tell."
        if likelihood >= UNUSUAL:
            return "Ordinary luck."
        way = "lucky" if self.successes.won > self.successes.expected else "unlucky"
        return f"Unusually {way}: fair dice stray this far {_rarely(likelihood)}."

    @property
    def chart(self) -> dict[str, object]:
        """Heights and tops in the chart's own units, measured down from its top."""
        low, high = self.faces.band
        scale = CHART_HEIGHT / max(*self.faces.counts, high, 1)

        def span(bottom: float, top: float) -> dict[str, float]:
            return {"y": CHART_HEIGHT - top * scale, "height": (top - bottom) * scale}

        bars = [
            {"face": face, "x": face * 40 - 20, "count": count, **span(0, count)}
            for face, count in zip(FACES, self.faces.counts, strict=True)
        ]
        return {"bars": bars, "band": span(low, high), "low": low, "high": high}


def _rarely(likelihood: float) -> str:
    if likelihood < 0.001:
        return "less than once in 1,000 games"
    return f"about once in {round(1 / likelihood)} games"


def luck_at(table: Table, viewer: Viewer) -> list[Luck]:
    """The whole table's, then each character's."""
    tallies = _tallies(table, viewer)
    cast = table.characters.filter(pk__in=[pk for pk in tallies if pk]).order_by("is_npc", "pk")
    named = [
        (0, "The whole table"),
        *((c.pk, c.name) for c in cast if access.sees(viewer.is_gm, c)),
    ]
    return [
        Luck(
            name,
            FaceCounts([tallies[pk].faces[face] for face in FACES]),
            Successes(tallies[pk].rolls_at, tallies[pk].won),
        )
        for pk, name in ([(0, table.name)] if table.is_solo else named)
    ]


def _tallies(table: Table, viewer: Viewer) -> dict[int, Tally]:
    """By character id, with the table's under 0. The database does the counting."""
    rolls = table.events.filter(access.results_for(viewer), undone=False)
    thrown = rolls.filter(codec.THROWN_BY_SERVER).alias(faces=codec.ROLL_FACES)
    counts = {
        f"face_{face}": Sum(
            Length("faces")
            - Length(Replace(F("faces"), Value(str(face)), output_field=TextField()))
        )
        for face in FACES
    }
    groups = thrown.values("character", odds=codec.ROLL_CHANCE, verdict=codec.ROLL_VERDICT)
    tallies: dict[int, Tally] = defaultdict(Tally)
    for group in groups.annotate(rolls=Count("*"), **counts):
        for tally in (tallies[0], tallies[group["character"]]):
            tally.faces.update({face: group[f"face_{face}"] for face in FACES})
            if verdict := codec.VERDICTS.get(group["verdict"]):
                tally.rolls_at[Fraction(group["odds"])] += group["rolls"]
                tally.won += group["rolls"] * (verdict is not Verdict.FAILURE)
    return tallies

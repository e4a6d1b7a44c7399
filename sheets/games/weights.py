"""The weight of a complication, as the GM types it."""

import re
from collections.abc import Mapping

from django.core.exceptions import ValidationError

from sheets.models import Effect
from sheets.models.fields import plain_numbers

_WEIGHT_AT_THE_END = re.compile(r"(?:^| )\(? *([-+]) *(\d{1,2}) *\)? *$")


def weighed(
    name: str, effect: Effect, weight: int, weights: Mapping[Effect, int]
) -> tuple[str, Effect, int]:
    """What the GM meant: "Darkness -2" means what it says, whatever was chosen beside it.

    `weights` has the effects on offer, and the most that each can weigh.
    """
    if typed := _WEIGHT_AT_THE_END.search(plain_numbers(name)):
        name, weight = name[: typed.start()].strip(), int(typed[2])
        fitting = [e for e in (effect, *weights) if e.sign == int(f"{typed[1]}1")]
        if not fitting:
            raise ValidationError("What is in the way cannot help. Type its weight with a minus.")
        effect = fitting[0]
    most = weights[effect]
    if not 1 <= weight <= most:
        span = f"1 to {most}" if most > 1 else "1"
        raise ValidationError(f"{effect.label}: the weight must be {span}.")
    return name, effect, weight

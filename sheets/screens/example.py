"""A game's example roll, judged by its rules and drawn as the log would draw it."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import slugify

from sheets.games.registry import AnyGame
from sheets.games.sheet import Modifier
from sheets.models import Effect
from sheets.screens.faces import colour_of, face
from sheets.screens.log import drawn_dice


def example_of(game: AnyGame) -> SafeString:
    example = game.example
    plan = game.plan(example.rollable, [Modifier(example.complication, Effect.COMPLICATION, 1)])
    outcome = plan.resolve(example.faces)
    context = vars(outcome) | {
        "example": example,
        "face": face(game.slug, example.character, False, None),
        "classes": f"{colour_of(example.character, False)} {slugify(outcome.verdict)}",
        "dice": drawn_dice(outcome.dice),
        "arithmetic": plan.arithmetic,
    }
    return render_to_string("log/example.html", context)

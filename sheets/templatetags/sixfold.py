"""Tags and filters for names, faces, chances and tracks of marks."""

from django import template
from django.template.defaultfilters import stringfilter
from django.utils.safestring import SafeString, mark_safe

from engine import chance, names, plan
from sheets import markdown
from sheets.models import Character
from sheets.screens import faces

register = template.Library()
register.filter("isolated", stringfilter(names.isolated))
register.filter("markdown", stringfilter(markdown.as_html))
register.filter("percent", chance.percent)
register.filter("signed", plan.signed)
register.filter("width", lambda fraction: f"{float(fraction):.1%}")


@register.simple_tag
def marks(filled: int, full: int, size: int = 0) -> SafeString:
    """A track: filled marks, then those lost out of `full`, then empty ones up to `size`."""
    lost = '<i class="lost"></i>' * (full - filled)
    return mark_safe('<i class="on"></i>' * filled + lost + "<i></i>" * (size - full))


@register.simple_tag(takes_context=True)
def face(context: template.Context, character: Character) -> SafeString:
    return faces.face(context["game"].slug, character.name, character.is_npc, character.pk)


@register.filter
def colour(character: Character) -> str:
    return faces.colour_of(character.name, character.is_npc)

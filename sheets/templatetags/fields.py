from django import forms, template
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def uncut(field: forms.BoundField) -> SafeString:
    """A control without `maxlength`, which cuts a paste silently. The server names the limit."""
    return field.as_widget(attrs={"maxlength": False})

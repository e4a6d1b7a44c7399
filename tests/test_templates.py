"""Templates are indented for the reader, and sent without the indentation."""

import pytest
from django import forms
from django.template.loader import render_to_string

from sheets.site.templates import one_line


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("<p>\n  <b>Ana</b>\n  rolls\n  well\n</p>\n", "<p><b>Ana</b> rolls well</p>"),
        ("<b>Ana</b>\n<i>Ben</i><i>Cy</i>", "<b>Ana</b> <i>Ben</i><i>Cy</i>"),
        ('Play<span class="unseen"> Ana</span>', 'Play<span class="unseen"> Ana</span>'),
        ('<a\n  id="a"\n  href="b"\n>\n  Go\n</a>', '<a id="a" href="b">Go</a>'),
        (
            "<p {% if a > 1 %}hidden{% endif %}>\n  A\n</p>",
            "<p {% if a > 1 %}hidden{% endif %}>A</p>",
        ),
        ("<input>\ndice", "<input> dice"),
        ("<p>\n  {% if a %}\n    A\n  {% endif %}\n</p>", "<p>{% if a %}A {% endif %}</p>"),
        ("{% if a %}A{% endif %}\nB", "{% if a %}A{% endif %} B"),
        ("A\n{# Why. #}\n{% marks 1 2 %}\nB", "A {# Why. #}{% marks 1 2 %} B"),
    ],
)
def test_a_line_break_is_one_space_but_not_just_inside_an_element(written, sent):
    assert one_line(written) == sent


def test_only_the_line_breaks_that_someone_typed_are_sent():
    class Notes(forms.Form):
        notes = forms.CharField(widget=forms.Textarea, initial="\nOwes:\n  a sword")

    html = render_to_string("widgets/field.html", {"field": Notes()["notes"]})
    before, after = html.split(">\n\nOwes:\n  a sword</textarea>")
    assert "\n" not in before + after

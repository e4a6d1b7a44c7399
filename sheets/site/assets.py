"""Static files for real play: hashed, compressed and cached for good."""

from typing import Any

from django.conf import settings
from django.core.management import call_command

UNUSED = ["*-2.js", "*-2.min.js", "*-4.js", "htmax*", "ext", "django-htmx.js"]
"""The rest of what django-htmx ships."""


def collected() -> dict[str, Any]:
    """The settings for it. Everything but `serve` uses the finders, which compress nothing."""
    storage = {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}
    return {
        "STATIC_ROOT": settings.DATA_DIR / "static",
        "STORAGES": settings.STORAGES | {"staticfiles": storage},
        "WHITENOISE_USE_FINDERS": False,
        "WHITENOISE_AUTOREFRESH": False,
    }


def collect() -> None:
    call_command("collectstatic", ignore_patterns=UNUSED, interactive=False, verbosity=0)

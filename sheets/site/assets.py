"""Static files for real play: hashed, compressed and cached for good."""

from django.conf import settings
from django.core.management import call_command

UNUSED = ["*-2.js", "*-2.min.js", "*-4.js", "htmax*", "ext", "django-htmx.js"]
"""The rest of what django-htmx ships."""


def use_collected() -> None:
    """Everything but `serve` uses the finders, which need no step and compress nothing."""
    settings.STATIC_ROOT = settings.DATA_DIR / "static"
    settings.WHITENOISE_USE_FINDERS = settings.WHITENOISE_AUTOREFRESH = False
    settings.STORAGES["staticfiles"] = {
        "BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"
    }


def collect() -> None:
    call_command("collectstatic", ignore_patterns=UNUSED, interactive=False, verbosity=0)

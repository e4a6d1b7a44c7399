"""Static files in production: minified, hashed, compressed and cached without expiry."""

import re
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

UNUSED = ["*-2.js", "*-2.min.js", "*-4.js", "htmax*", "ext", "django-htmx.js"]
"""The files of django-htmx that no page loads, and so are not collected."""


IMPORT = re.compile(r'@import url\("(?P<path>[^"]+)"\) ?(?P<media>\w*);')


class CompactStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Minifies our own styles and scripts before they are hashed and compressed."""

    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        for name, (storage, path) in paths.items():
            source = Path(storage.path(path))
            if Path(name).parts[0] in ("css", "js"):
                text = source.read_text(encoding="utf-8")
                is_script = source.suffix == ".js"
                minified = jsmin(text) if is_script else cssmin(_inline_imports(text, source))
                Path(self.path(name)).write_text(minified, encoding="utf-8")
                paths[name] = (self, name)
        return super().post_process(paths, **options)


def _inline_imports(styles: str, source: Path) -> str:
    """Replace each `@import` with the file that it names, so that a page needs one request."""

    def imported(found: re.Match[str]) -> str:
        text = (source.parent / found["path"]).read_text(encoding="utf-8")
        return f"@media {found['media']} {{{text}}}" if found["media"] else text

    return IMPORT.sub(imported, styles)


def production_settings() -> dict[str, Any]:
    """The settings with which `serve` serves collected files. Other commands use the finders."""
    storage = {"BACKEND": f"{__name__}.CompactStorage"}
    return {
        "STATIC_ROOT": settings.DATA_DIR / "static",
        "STORAGES": settings.STORAGES | {"staticfiles": storage},
        "WHITENOISE_USE_FINDERS": False,
        "WHITENOISE_AUTOREFRESH": False,
    }


def collect() -> None:
    call_command("collectstatic", ignore_patterns=UNUSED, interactive=False, verbosity=0)

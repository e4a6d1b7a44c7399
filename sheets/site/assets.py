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


STYLE_IMPORT = re.compile(r'@import url\("(?P<path>[^"]+)"\) ?(?P<media>\w*);')
SCRIPT_IMPORT = re.compile(r'^import (?:\{[\w\s,]+\} from )?"(?P<path>[^"]+)";', re.MULTILINE)
EXPORT = re.compile(r"^export ", re.MULTILINE)


class CompactStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Minifies our own styles and scripts before they are hashed and compressed."""

    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        for name, (storage, path) in paths.items():
            source = Path(storage.path(path))
            if Path(name).parts[0] in ("css", "js"):
                Path(self.path(name)).write_text(_minified(source), encoding="utf-8")
                paths[name] = (self, name)
        return super().post_process(paths, **options)


def _minified(source: Path) -> str:
    text = source.read_text(encoding="utf-8")
    if source.suffix == ".css":
        return str(cssmin(_inline_imports(text, source)))
    return str(jsmin(_joined_modules(source, set()) if source.parent.name == "pages" else text))


def _joined_modules(source: Path, joined: set[Path]) -> str:
    """A module after those that it imports, each once, as one script.

    Modules that export share the outer scope, so a name that two of them declare is a syntax
    error. Every other module has a block of its own.
    """
    if source in joined:
        return ""
    joined.add(source)
    text = source.read_text(encoding="utf-8")
    imported = [(source.parent / path).resolve() for path in SCRIPT_IMPORT.findall(text)]
    body, exports = EXPORT.subn("", SCRIPT_IMPORT.sub("", text))
    before = "".join(_joined_modules(module, joined) for module in imported)
    return before + (body if exports else f"{{\n{body}}}\n")


def _inline_imports(styles: str, source: Path) -> str:
    """Replace each `@import` with the file that it names, so that a page needs one request."""

    def imported(found: re.Match[str]) -> str:
        text = (source.parent / found["path"]).read_text(encoding="utf-8")
        return f"@media {found['media']} {{{text}}}" if found["media"] else text

    return STYLE_IMPORT.sub(imported, styles)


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

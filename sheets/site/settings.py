"""Settings. A host changes them through the SIXFOLD_* variables, never here."""

from pathlib import Path
from typing import Any

import django_htmx
import django_stubs_ext
import environ
import platformdirs
from csp.constants import NONE, SELF

from sheets.site import data_folder

django_stubs_ext.monkeypatch()
env = environ.Env()

_package = Path(__file__).resolve().parent.parent
# A wheel has templates and static files inside the package; a checkout has them beside it.
ASSETS = _package if (_package / "templates").is_dir() else _package.parent

DATA_DIR = (
    Path(env.str("SIXFOLD_DATA_DIR", "") or platformdirs.user_data_dir("sixfold", appauthor=False))
    .expanduser()
    .absolute()
)
SECRET_KEY = data_folder.prepare(DATA_DIR)
DEBUG = env.bool("SIXFOLD_DEBUG", False)

ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
SHARED_ORIGIN = ""
"""Where other devices reach this server, if they can. `serve --lan` fills it in."""

INSTALLED_APPS = ["sheets", "django.contrib.staticfiles", "django.forms"]
ROOT_URLCONF = "sheets.site.urls"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.common.CommonMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    # Before CSRF, so that a stranger gets the same 404 whatever they send.
    "sheets.views.door.Door",
    "sheets.views.errors.Explain",
    "django.middleware.csrf.CsrfViewMiddleware",
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "sixfold.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "timeout": 3,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {"builtins": ["django.templatetags.static", "sheets.templatetags.sixfold"]},
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static", Path(django_htmx.__file__).parent / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "sheets.views.errors.stale_page"
# Browsers ignore this header on plain HTTP, and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY: str | None = None

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "sheets.site.redaction.RedactingFormatter",
            "format": "{asctime} {levelname} {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR", "handlers": []}},
}

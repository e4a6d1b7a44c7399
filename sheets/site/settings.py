"""Settings. A host changes them through the SIXFOLD_* variables, never here."""

import os
from pathlib import Path

import django_htmx
import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from sheets.site import data_folder, hosting

django_stubs_ext.monkeypatch()
env = environ.Env()

_package = Path(__file__).resolve().parent.parent
# A wheel has templates and static files inside the package; a checkout has them beside it.
ASSETS = _package if (_package / "templates").is_dir() else _package.parent

DATA_DIR = data_folder.location()
_own_key = data_folder.prepare(DATA_DIR)
# Secrets bypass `env`, which takes a value that starts with "$" for another variable's name.
SECRET_KEY = os.environ.get("SIXFOLD_SECRET_KEY") or _own_key
PASSPHRASE = " ".join(os.environ.get("SIXFOLD_PASSPHRASE", "").split())
DEBUG = env.bool("SIXFOLD_DEBUG", False)

LOCAL_HOSTS = (".localhost", "127.0.0.1", "[::1]")
ALLOWED_HOSTS = [*LOCAL_HOSTS]
SHARED_ORIGIN = ""
"""Where other devices reach this server, if they can. `serve --lan` fills it in."""
TUNNEL_PORT = 0
"""The port that a tunnel leads to. `serve --online` and `--public-url` fill it in."""
TRUSTED_PROXIES = [a.strip() for a in env.list("SIXFOLD_TRUSTED_PROXIES", default=[]) if a.strip()]
RATE_FACTOR = env.float("SIXFOLD_RATE_FACTOR", 1)
BACKUP_MINUTES = hosting.amount("SIXFOLD_BACKUP_MINUTES", 60)
BACKUP_MB = hosting.amount("SIXFOLD_BACKUP_MB", 1000)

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
    "sheets.views.middleware.SeatMiddleware",
    "sheets.views.errors.ErrorMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
]

_database_url = env.str("SIXFOLD_DATABASE_URL", "").strip()
DATABASES = {
    "default": hosting.postgresql(_database_url)
    if _database_url
    else hosting.sqlite(DATA_DIR / "sixfold.sqlite3")
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The second finds Django's own widgets, which are served as they are written.
_loaders = ["sheets.site.templates.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": ["sheets.views.middleware.seat_context"],
            "builtins": ["django.templatetags.static", "sheets.templatetags.sixfold"],
            "loaders": [("django.template.loaders.cached.Loader", _loaders)],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static", Path(django_htmx.__file__).parent / "static"]
WHITENOISE_ALLOW_ALL_ORIGINS = False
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

if _public_url := env.str("SIXFOLD_PUBLIC_URL", "").strip():
    _public = hosting.public_address(_public_url)
    SHARED_ORIGIN = _public.geturl()
    ALLOWED_HOSTS.append(split_domain_port(_public.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [SHARED_ORIGIN]
    if _public.scheme == "https":
        CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
        SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"
        SECURE_HSTS_SECONDS = 365 * 24 * 3600
        # Subdomains and preloading would bind the host's other sites, which are not ours to bind.
        SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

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
    "loggers": {
        "django": {"level": "ERROR", "handlers": []},
        # It advises a setting that hosts do not have. The answer names the right one.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}

"""Django's settings. Users set only the environment variables that are read here."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any

import dj_database_url
import django_stubs_ext
from tzlocal import get_localzone_name

from photoapp.base.address import origin
from photoapp.base.home import open_home

django_stubs_ext.monkeypatch()

HOME, SECRET_KEY = open_home()
FACE_MODELS = os.environ.get("KINDRED_MODELS", "")
REDIS_URL = os.environ.get("REDIS_URL", "")
PUBLIC_URL = origin(os.environ.get("KINDRED_URL", ""))

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": HOME / "library.sqlite3",
    "OPTIONS": {
        # Writers queue for the lock up front, in place of failing when they try to upgrade it.
        "transaction_mode": "IMMEDIATE",
        "timeout": 120,
        # FULL: an acknowledged answer survives a power cut. On macOS that takes fullfsync too.
        "init_command": "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA cache_size=-32000",
    },
}
_DATABASE_URL = os.environ.get("DATABASE_URL")
DATABASES: dict[str, Any] = {
    "default": (dj_database_url.parse(_DATABASE_URL) if _DATABASE_URL else _SQLITE)
    | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "photoapp",
    "photoapp.accounts",
    "photoapp.jobs",
    "photoapp.library",
    "photoapp.people",
    "photoapp.videos",
    "photoapp.search",
    "photoapp.albums",
    "photoapp.browse",
    "photoapp.sharing",
    "photoapp.uploads",
    "photoapp.maintenance",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
]
MIDDLEWARE = [
    "photoapp.web.middleware.AnyHostName",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "photoapp.web.middleware.ProtectiveHeaders",
    "photoapp.web.repeats.AnswerRepeats",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "photoapp.web.middleware.ErrorPages",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "photoapp.urls"
SCHEDULE = "photoapp.maintenance.schedule.SCHEDULE"

# A wheel carries templates and static files inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "photoapp.web.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "photoapp.maintenance.views.notices",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

WAITRESS: dict[str, Any] = {
    "threads": 8,
    "ident": "Kindred",
    # Uploads come in small pieces, so no request needs more, or needs room in a temporary folder.
    "max_request_body_size": 3 * 2**20,
    "inbuf_overflow": 3 * 2**20,
    # What a paused download holds in memory.
    "outbuf_high_watermark": 2**19,
}
if PUBLIC_URL:
    # The proxy, wherever it runs, appends the visitor's address. Earlier entries are ignored.
    WAITRESS |= {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for"}
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")

DEBUG = False
# Families reach the server by whatever name their network gives it. A link built from the Host
# header is shown only to whoever sent that header.
ALLOWED_HOSTS = ["*"]
AUTH_USER_MODEL = "accounts.Member"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "photoapp.accounts.throttle.name_tried"
AXES_FAILURE_LIMIT = "photoapp.accounts.throttle.failure_limit"
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "timeline"
# Cookies ignore ports, so the default names would clash with other programs on the same machine.
SESSION_COOKIE_NAME = "kindred_session"
CSRF_COOKIE_NAME = "kindred_csrf"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

# Django makes this the process's zone, in which file times are read.
TIME_ZONE = get_localzone_name() or "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(message)s", "datefmt": "%H:%M:%S"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {name: {"level": "ERROR"} for name in ("axes", "django.request", "waitress.queue")},
}

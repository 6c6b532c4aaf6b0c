"""Django's settings. docs/running.md describes the four variables. Importing this writes nothing."""

import os
from pathlib import Path

import django_stubs_ext
from django.utils.functional import SimpleLazyObject

from games.registry import GAMES
from tournament.hosting.data import data_folder, stored_secret_key
from tournament.hosting.environment import host_of, postgresql_database, public_origin, sqlite_database

# Lets annotations such as ModelForm[Stage] be evaluated.
django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and the manual inside the package; a checkout has them beside it.
_RESOURCES = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DOCS_FOLDER = _RESOURCES / "docs"
DEBUG = False
GAMES_WITH_TAGS = [game for game in GAMES if (PACKAGE.parent / "scoring/games" / game / "tags.py").exists()]

# Data

DATA_FOLDER = data_folder(os.environ.get("MOEMOE_DATA", ""))
SECRET_KEY = os.environ.get("MOEMOE_SECRET_KEY") or SimpleLazyObject(lambda: stored_secret_key(DATA_FOLDER))
_database_url = os.environ.get("DATABASE_URL")
DATABASES = {"default": postgresql_database(_database_url) if _database_url else sqlite_database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# A large event has an entry for each page and language; the default of 300 would thrash.
# Groups' panels are kept apart, so that they and the pages do not push each other out.
# Offline forms are large, and wanted only for the matches in play: 512 at the most.
CACHES = {
    name: {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": name,
        "OPTIONS": {"MAX_ENTRIES": entries},
    }
    for name, entries in {"default": 5000, "template_fragments": 5000, "offline_forms": 800}.items()
}

# Addresses

PUBLIC_URL = public_origin(os.environ.get("MOEMOE_URL", ""))
# `serve` fills these in, and adds the addresses that it listens on to ALLOWED_HOSTS.
LAN_URL = ""
LOCAL_URL = ""
# Set by `launch` for the server that it runs. Without it, the laptop's own pages do not exist.
LAUNCH_KEY = os.environ.get("MOEMOE_LAUNCH_KEY", "")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([host_of(PUBLIC_URL)] if PUBLIC_URL else [])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

# Security. A venue's network is plain HTTP, where Secure cookies would lock every phone out.

BEHIND_PROXY = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_PROXY
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_PROXY else None
# A load balancer asks over plain HTTP.
SECURE_REDIRECT_EXEMPT = [r"^health$"]
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if BEHIND_PROXY else 0
# Over plain HTTP browsers ignore this header, and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if BEHIND_PROXY else None
# Private links carry their token in the path.
SECURE_REFERRER_POLICY = "same-origin"
# HSTS for subdomains, and preloading, are for the owner of the domain to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_FAILURE_VIEW = "tournament.views.errors.csrf_failure"
# A form with a row for each of 1,024 players is past the default of 1,000.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

SESSION_ENGINE = "tournament.sessions"
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "organiser:events"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

# The site

INSTALLED_APPS = [
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_tables2",
    "scoring",
    "tournament",
    "django.contrib.auth",  # After ours, whose changepassword replaces its own.
]
MIDDLEWARE = [
    "tournament.middleware.content_security_policy",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "tournament.middleware.chosen_language",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    # CsrfViewMiddleware reads the form only after this, just before the view.
    "tournament.middleware.limited_body",
]
ROOT_URLCONF = "tournament.urls"
WSGI_APPLICATION = "tournament.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_RESOURCES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            # Each game's filters, loaded by its key.
            "libraries": {game: f"scoring.games.{game}.tags" for game in GAMES_WITH_TAGS},
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"
STATIC_URL = "/static/"
# Serves the files from where they are, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("ja", "日本語"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

# With DEBUG off, Django's default is to mail errors to nobody.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "private": {
            "()": "tournament.hosting.logs.TokenHidingFormatter",
            "fmt": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.server": {"handlers": [], "level": "ERROR", "propagate": True},
        # A 404 or a refused form is not the organiser's concern.
        "django.request": {"level": "ERROR"},
    },
}

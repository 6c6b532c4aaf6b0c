"""Turns the environment's variables into settings, refusing those that cannot work."""

from gettext import gettext as _  # Django's own needs the settings that these make.
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

# Requests inside Django at once, each with a database connection. Python runs one at a time, so more would slow saves.
THREADS = 4
# More, for /health alone. While PostgreSQL is away one waits for it, and one refuses.
HEALTH_THREADS = 2


def public_origin(url: str) -> str:
    """MOEMOE_URL as a browser would send it in `Origin`, or "" if it is not set."""
    if not url.strip():
        return ""
    scheme, _mark, host = url.strip().lower().removesuffix("/").partition("://")
    if scheme not in ("http", "https") or not host_of(f"{scheme}://{host}") or any(mark in host for mark in "/?#"):
        raise ImproperlyConfigured(_("MOEMOE_URL must look like https://cup.example.org, with no path, not %r.") % url)
    return f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}"


def host_of(origin: str) -> str:
    """The origin's entry for ALLOWED_HOSTS, or "" if it has none."""
    try:
        return split_domain_port(urlsplit(origin).netloc)[0]
    except ValueError:
        return ""


def sqlite_database(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "tournament.hosting.sqlite",
        "NAME": folder / "moemoe.sqlite3",
        # Closing the last connection checkpoints the log, which is too slow to do after each request.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Readers never wait, and an acknowledged result survives a power cut.
            # Without fullfsync, macOS leaves it in the disk's own cache.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # A deferred transaction that starts to write fails at once if another has; an immediate one queues.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def postgresql_database(url: str) -> dict[str, Any]:
    # The message leaves the URL out because it may hold a password.
    refusal = ImproperlyConfigured(_("DATABASE_URL must look like postgresql://user:password@host:5432/name."))
    try:
        database = dict(dj_database_url.parse(url))
    except ValueError:
        raise refusal from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise refusal
    options: Any = database.get("OPTIONS", {})
    # The pool doubles its pause between reconnections. Giving up early lets the next request start afresh.
    pool = {"min_size": 1, "max_size": THREADS + HEALTH_THREADS, "timeout": 2, "reconnect_timeout": 2}
    # These end a query whose server has dropped off the network. The system's own limit is two hours.
    keepalives = {"keepalives_idle": 5, "keepalives_interval": 2, "keepalives_count": 3, "tcp_user_timeout": 10_000}
    options = {"connect_timeout": 10, **keepalives, **options, "pool": pool}
    return database | {"ENGINE": "tournament.hosting.postgresql", "OPTIONS": options}

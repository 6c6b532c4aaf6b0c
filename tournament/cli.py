"""`moemoe`, which is also `manage.py`."""

import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    # Not setdefault: the user's shell may name another Django project's settings.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"
    write_utf8()
    try:
        execute_from_command_line()
    except ImproperlyConfigured as error:
        if settings.configured:
            raise
        # The settings themselves refused a variable, in a sentence that needs no traceback.
        print(error, file=sys.stderr)
        sys.exit(2)


def write_utf8() -> None:
    """Redirected output on Windows defaults to a code page that may have no Japanese."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

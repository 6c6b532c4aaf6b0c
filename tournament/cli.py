"""`moemoe`, which is also `manage.py`."""

import io
import os
import sys
from difflib import get_close_matches

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.utils.translation import gettext as _

from tournament.management.language import speak_system_language


def main() -> None:
    # Not setdefault: the user's shell may name another Django project's settings.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"
    write_utf8()
    try:
        speak_system_language()
        _refuse_unknown_command()
        execute_from_command_line()
    except ImproperlyConfigured as error:
        if settings.configured:
            raise
        # The settings themselves refused a variable, in a sentence that needs no traceback.
        print(error, file=sys.stderr)
        sys.exit(2)


def _refuse_unknown_command() -> None:
    """Django does so too, but only in English."""
    name = next(iter(sys.argv[1:]), "help")
    if apps.ready and not name.startswith("-") and name not in (*get_commands(), "help", "version"):
        print(_("There is no command called “%s”. “help” lists them all.") % name, file=sys.stderr)
        for other in get_close_matches(name, get_commands(), n=1):
            print(_("Perhaps %s.") % other, file=sys.stderr)
        sys.exit(1)


def write_utf8() -> None:
    """Redirected output on Windows defaults to a code page that may have no Japanese."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

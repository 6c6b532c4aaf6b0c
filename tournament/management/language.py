"""The language that a command speaks: the system's, if that is Japanese, and otherwise English."""

import ctypes
import gettext
import os
import plistlib
import sys
from contextlib import suppress
from pathlib import Path

import django
from django.utils import translation

_LOCALE = Path(__file__).parents[1] / "locale"
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_WINDOWS_JAPANESE, _WINDOWS_PRIMARY_LANGUAGE = 0x11, 0x3FF


def speak_system_language() -> None:
    if system_language() == "ja":
        # argparse, and the settings before Django is ready, use Python's own gettext, which asks only the environment.
        os.environ["LANGUAGE"] = "ja"
        gettext.bindtextdomain("django", _LOCALE)
        gettext.textdomain("django")
        django.setup()
        translation.activate("ja")


def system_language() -> str:
    """A variable has the first word, as in gettext. Windows sets none, and nor does macOS outside a terminal."""
    name = next(filter(None, map(os.environ.get, _VARIABLES)), "") or _display_language()
    return "ja" if name.casefold().startswith("ja") else "en"


def _display_language() -> str:
    if sys.platform == "win32":
        primary = ctypes.windll.kernel32.GetUserDefaultUILanguage() & _WINDOWS_PRIMARY_LANGUAGE
        return "ja" if primary == _WINDOWS_JAPANESE else ""
    if sys.platform == "darwin":
        with suppress(OSError, ValueError, LookupError, RuntimeError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return str(plistlib.loads(preferences.read_bytes())["AppleLanguages"][0])
    return ""


def _argparse_messages() -> list[str]:
    """Never called. Python has no Japanese for these, so they are listed for our catalogue."""
    return [
        translation.gettext_noop("usage: "),
        translation.gettext_noop("%(prog)s: error: %(message)s\n"),
        translation.gettext_noop("argument %(argument_name)s: %(message)s"),
        translation.gettext_noop("the following arguments are required: %s"),
        translation.gettext_noop("unrecognized arguments: %s"),
        translation.gettext_noop("expected one argument"),
        translation.gettext_noop("ignored explicit argument %r"),
        translation.gettext_noop("ambiguous option: %(option)s could match %(matches)s"),
        translation.gettext_noop("invalid %(type)s value: %(value)r"),
        translation.gettext_noop("invalid choice: %(value)r (choose from %(choices)s)"),
    ]

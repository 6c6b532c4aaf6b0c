"""Input and output for the commands that take a file."""

import errno
import io
import sys
from pathlib import Path

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

UNUSABLE_INPUT = 2


def open_input(path: str) -> io.BufferedReader:
    """A file, or standard input for `-`."""
    try:
        return open(sys.stdin.fileno(), "rb", closefd=False) if path == "-" else Path(path).open("rb")
    except OSError as error:
        message = _("Cannot read %(path)s: %(cause)s.") % {"path": path, "cause": _cause(error)}
        raise CommandError(message, returncode=UNUSABLE_INPUT) from None


def _cause(error: OSError) -> str:
    """Python gives the system's words in English everywhere."""
    causes: dict[int | None, str] = {
        errno.ENOENT: _("No such file or directory"),
        errno.EISDIR: _("Is a directory"),
        errno.EACCES: _("Permission denied"),
    }
    return causes.get(error.errno) or error.strerror or str(error)


def read_input(path: str, *, at_most: int) -> bytes:
    with open_input(path) as file:
        return file.read(at_most)

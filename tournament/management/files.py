"""Input and output for the commands that take a file."""

import io
import sys
from pathlib import Path

from django.core.management.base import CommandError

UNUSABLE_INPUT = 2


def read_input(path: str, *, at_most: int = -1) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(at_most)
        with Path(path).open("rb") as file:
            return file.read(at_most)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror or error}.", returncode=UNUSABLE_INPUT) from None


def use_utf8_output() -> None:
    """Redirected output otherwise takes the system's code page, which on Windows cannot hold every name."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

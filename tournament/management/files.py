"""Input and output for the commands that take a file."""

import io
import sys
from pathlib import Path

from django.core.management.base import CommandError

UNUSABLE_INPUT = 2


def open_input(path: str) -> io.BufferedReader:
    """A file, or standard input for `-`."""
    try:
        return open(sys.stdin.fileno(), "rb", closefd=False) if path == "-" else Path(path).open("rb")
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror or error}.", returncode=UNUSABLE_INPUT) from None


def read_input(path: str, *, at_most: int) -> bytes:
    with open_input(path) as file:
        return file.read(at_most)

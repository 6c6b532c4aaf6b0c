"""A name for the code that is running, so that an upgrade changes every ETag."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings

import games
import scoring
import tournament


@cache
def release() -> str:
    """From contents and not from a version number: a checkout has none, and several servers must agree."""
    folders = [Path(package.__path__[0]) for package in (games, scoring, tournament)]
    digest = hashlib.sha256()
    for folder in [*folders, *settings.TEMPLATES[0]["DIRS"]]:  # type: ignore[misc]
        for file in sorted(Path(folder).rglob("*")):
            if file.suffix in (".py", ".html", ".mo"):
                digest.update(file.read_bytes())
    return digest.hexdigest()[:12]

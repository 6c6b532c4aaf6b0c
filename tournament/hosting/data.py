"""The data folder and the secret key in it. Neither is made until something needs it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks
from platformdirs import user_data_path


def data_folder(chosen: str) -> Path:
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("moemoe-cup", appauthor=False)


def make_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def real_folder(folder: Path) -> Path:
    """Where Explorer finds it. Python from the Microsoft Store keeps its files elsewhere than it says."""
    return folder.resolve()


def stored_secret_key(folder: Path) -> str:
    """The folder's key, generated on first use. The lock makes processes that start together agree on it."""
    make_folder(folder)
    with os.fdopen(os.open(folder / "secret-key", os.O_RDWR | os.O_CREAT, 0o600), "r+", encoding="utf-8") as file:
        locks.lock(file, locks.LOCK_EX)
        key = file.read().strip()
        if not key:
            key = secrets.token_urlsafe(48)
            file.write(key)
            file.flush()
        locks.unlock(file)
    return key


class InUse(Exception):
    """Another process has the data folder."""


@contextmanager
def using(folder: Path, *, alone: bool = False) -> Iterator[None]:
    """Servers share a folder, and a restore needs it alone. The lock ends with its process, however that ends."""
    make_folder(folder)
    with (folder / "in-use").open("a", encoding="utf-8") as file:
        if not locks.lock(file, (locks.LOCK_EX if alone else locks.LOCK_SH) | locks.LOCK_NB):
            raise InUse
        yield

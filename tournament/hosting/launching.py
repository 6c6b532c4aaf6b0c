"""What the launcher, the server that it runs and the laptop's own pages share: a secret, and files in the data folder.

Behind a proxy every visitor comes from loopback, so an address proves nothing. The launcher makes a key, gives it to
the server, and hands it to the browser that it opens.
"""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, Self

from django.conf import settings
from django.core.files import locks
from django.http import parse_cookie
from django.utils.crypto import constant_time_compare

from tournament.hosting.backups import draft_of
from tournament.hosting.data import make_folder
from tournament.hosting.network import is_local_only

KEY_COOKIE = "laptop"
LARGEST_BACKUP = 250 * 2**20


class Order(StrEnum):
    """What the server has been told to stop for."""

    STOP = "stop"
    RESTART = "restart"
    RESTORE = "restore"


@dataclass(frozen=True)
class Laptop:
    """It outlives the launcher, so that after a crash a double-click gives phones the same address."""

    key: str = ""
    port: int = 8000
    lets_phones_in: bool = False
    # The one of this computer's addresses that QR codes carry.
    address: str = ""
    # Seconds since 1970, or 0.
    backed_up_at: float = 0
    restored_at: float = 0
    # Why the last restore failed, if it did.
    failure: str = ""

    @classmethod
    def read(cls) -> Self:
        try:
            return cls(**json.loads(file("laptop.json").read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return cls()

    @classmethod
    def update(cls, **changes: Any) -> Self:
        laptop = replace(cls.read(), **changes)
        put("laptop.json", json.dumps(asdict(laptop)))
        return laptop


def file(name: str) -> Path:
    folder: Path = settings.DATA_FOLDER / "launcher"
    make_folder(settings.DATA_FOLDER)
    make_folder(folder)
    return folder / name


def put(name: str, text: str) -> None:
    with draft_of(file(name)) as draft:
        draft.write_text(text, encoding="utf-8")


def give(order: Order) -> None:
    put("order", order)


def standing_order() -> Order | None:
    try:
        return Order(file("order").read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None


def clear_order() -> None:
    file("order").unlink(missing_ok=True)


@contextmanager
def sole_launcher() -> Iterator[bool]:
    """Whether no other launcher is running. The lock ends with its process, however that ends."""
    with file("lock").open("a", encoding="utf-8") as opened:
        yield locks.lock(opened, locks.LOCK_EX | locks.LOCK_NB)


def should_stop() -> bool:
    """For a launched server: it has an order, or its launcher has gone and could give it none."""
    with sole_launcher() as is_orphaned:
        # The page that gave the order still has its script and styles to fetch.
        return is_orphaned or (standing_order() is not None and abs(time.time() - file("order").stat().st_mtime) > 1)


def admits(environ: Mapping[str, Any], key: str | None = None) -> bool:
    """Whether this request has the launcher's key, by default in its cookie, and was made on this computer."""
    if not settings.LAUNCH_KEY or "HTTP_X_FORWARDED_FOR" in environ or not is_local_only(environ["REMOTE_ADDR"]):
        return False
    given = key or parse_cookie(environ.get("HTTP_COOKIE", "")).get(KEY_COOKIE, "")
    return constant_time_compare(given, settings.LAUNCH_KEY)

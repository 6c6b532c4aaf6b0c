"""What the laptop's pages change. Whatever needs the server stopped is left to the launcher, as an order."""

import json
import shutil
import sqlite3
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from tournament.hosting import launching
from tournament.hosting.backups import Contents, contents_of, copy_database, draft_of, unknown_migrations
from tournament.hosting.launching import Laptop, Order
from tournament.laptop.display import Arrival
from tournament.services.writing import Refused


def let_phones_in(address: str) -> None:
    """With no address, shut them out."""
    Laptop.update(lets_phones_in=bool(address), address=address)
    launching.give(Order.RESTART)


def note_arrival(host: str, ahead_by: float | None) -> None:
    # Windows cannot replace a file that is being read. The phone's next visit will do as well.
    with suppress(OSError):
        launching.put("arrival.json", json.dumps(Arrival(time.time(), host, ahead_by)))


def backup_of(database: Path) -> bytes:
    began = time.time()
    try:
        with tempfile.TemporaryDirectory(dir=database.parent) as folder:
            copy_database(database, copy := Path(folder) / "copy")
            content = copy.read_bytes()
        Laptop.update(backed_up_at=began)
    except (OSError, sqlite3.Error) as error:
        raise Refused(_("The backup could not be made: %s") % error) from None
    return content


def stage_restore(backup: IO[bytes]) -> tuple[str, Contents]:
    """Check a backup and put it where the launcher will find it. The mark tells it from one that is staged later."""
    try:
        with draft_of(launching.file("chosen.sqlite3")) as draft:
            with draft.open("wb") as copy:
                shutil.copyfileobj(backup, copy)
            contents = contents_of(draft)
            if unknown_migrations(contents.migrations, MigrationLoader(None)):
                raise Refused(_("This backup is from a newer release of MoeMoe Cup. Upgrade to open it."))
    except sqlite3.DatabaseError:
        raise Refused(_("This file is not a MoeMoe Cup backup, or is damaged. Nothing was changed.")) from None
    except OSError as error:
        raise Refused(_("The backup could not be copied: %s") % error) from None
    return _staged_mark(), contents


def restore(mark: str) -> None:
    if not mark or mark != _staged_mark():
        raise Refused(_("That backup is no longer the one waiting. Choose it again."))
    launching.give(Order.RESTORE)


def _staged_mark() -> str:
    staged = launching.file("chosen.sqlite3")
    return str(staged.stat().st_mtime_ns) if staged.exists() else ""

"""Copies of the SQLite database: making them while it is in use, keeping a few, and putting one back."""

import logging
import os
import shutil
import sqlite3
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tournament.hosting.damage import damage_in, log_of
from tournament.hosting.data import make_folder

if TYPE_CHECKING:
    from django.db.migrations.loader import MigrationLoader

logger = logging.getLogger(__name__)

EVERY_SECONDS = 5 * 60


class Reason(StrEnum):
    PLAY = "play"
    UPGRADE = "before-upgrade"
    REPLACE = "before-replace"
    RESTORE = "before-restore"


# Counted apart, so that an afternoon of play cannot push out the copy from before an upgrade.
KEPT = {Reason.PLAY: 36, Reason.UPGRADE: 5, Reason.REPLACE: 10, Reason.RESTORE: 5}


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A new file, readable by its owner alone, that takes the target's place if the block succeeds."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.", suffix=".part")
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        with draft.open("rb+") as file:
            _flush_to_disk(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # macOS's fsync stops at the disk's own cache. Some drives cannot do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def copy_database(database: Path, target: Path) -> None:
    """One consistent moment of the database, in one file. Writers do not wait for it."""
    with draft_of(target) as draft:
        with (
            closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=rw", uri=True)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        # SQLite copies damage along with the rest, and such a copy must never push out a good one.
        if damage := damage_in(draft):
            raise sqlite3.DatabaseError(f"データベースが壊れています / The database is damaged: {damage}")


def new_backup(folder: Path, reason: Reason, suffix: str = ".sqlite3") -> Path:
    make_folder(folder / "backups")
    return folder / "backups" / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{reason}{suffix}"


def forget_old(folder: Path, reason: Reason) -> None:
    for old in sorted((folder / "backups").glob(f"[0-9]*-{reason}.*"))[: -KEPT[reason]]:
        old.unlink(missing_ok=True)


def back_up(database: Path, reason: Reason) -> Path:
    copy_database(database, backup := new_backup(database.parent, reason))
    forget_old(database.parent, reason)
    return backup


def stored_backups(folder: Path) -> list[Path]:
    """The copies of the whole database, newest first."""
    copies = (file for reason in Reason for file in (folder / "backups").glob(f"[0-9]*-{reason}.sqlite3"))
    return sorted(copies, reverse=True)


class Contents(NamedTuple):
    # Their names, newest first.
    events: list[str]
    migrations: list[tuple[str, str]]


def contents_of(backup: Path) -> Contents:
    """Raises sqlite3.DatabaseError if it is damaged, or is no backup."""
    with closing(sqlite3.connect(backup)) as opened:
        if (verdict := opened.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
        events = [name for (name,) in opened.execute("SELECT name FROM tournament_tournament ORDER BY id DESC")]
        return Contents(events, opened.execute("SELECT app, name FROM django_migrations").fetchall())


def unknown_migrations(applied: Iterable[tuple[str, str]], loader: "MigrationLoader") -> list[tuple[str, str]]:
    """Those of a later release, whose tables this one would misread."""
    known = {key for key, migration in loader.disk_migrations.items() for key in (key, *migration.replaces)}
    return sorted(key for key in applied if key not in known and key[0] in loader.migrated_apps)


def set_aside(database: Path) -> Path:
    """Back up a database that is about to be replaced, even a damaged one, and remove its log."""
    log = log_of(database)
    if damage_in(database):
        backup = new_backup(database.parent, Reason.RESTORE, "-damaged.sqlite3")
        for file, copy in ((database, backup), (log, log_of(backup))):
            if file.exists():
                shutil.copy(file, copy)
    else:
        backup = back_up(database, Reason.RESTORE)
    # SQLite would play the old log over the new file.
    log.unlink(missing_ok=True)
    database.with_name(f"{database.name}-shm").unlink(missing_ok=True)
    return backup


class PlayBackups(threading.Thread):
    """Backs up every few minutes, and once more at the end, whenever `state` gives something new."""

    def __init__(self, database: Path, state: Callable[[], object], seconds: float = EVERY_SECONDS) -> None:
        super().__init__(daemon=True)
        self.database = database
        self.state = state
        self.seconds = seconds
        self.saved = state()
        self.stopping = threading.Event()
        self._working = threading.Lock()
        # A worker that was forked in mid-backup would inherit SQLite's record of locks that it does not hold.
        if sys.platform != "win32":
            release = self._working.release
            os.register_at_fork(before=self._working.acquire, after_in_parent=release, after_in_child=release)

    def run(self) -> None:
        while not self.stopping.wait(self.seconds):
            self.catch_up()

    def stop(self) -> None:
        self.stopping.set()
        if self.is_alive():
            self.join()
        self.catch_up()

    def catch_up(self) -> None:
        try:
            with self._working:
                if (state := self.state()) != self.saved:
                    back_up(self.database, Reason.PLAY)
                    self.saved = state
        except Exception as error:
            # Such as a full disk. Play goes on, and the next turn tries again.
            logger.error("バックアップに失敗しました / The backup failed: %s", error)

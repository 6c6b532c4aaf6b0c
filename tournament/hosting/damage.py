"""Finds damage in a SQLite database, changing nothing. SQLite itself says nothing until a query meets it."""

import sqlite3
import struct
from contextlib import closing
from pathlib import Path

# Sizes and marks in SQLite's write-ahead log.
_LOG_HEADER = 32
_FRAME_HEADER = 24
_BYTE_ORDERS = {b"\x37\x7f\x06\x82": "<", b"\x37\x7f\x06\x83": ">"}


def log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}-wal")


def is_blank(database: Path) -> bool:
    """Missing, or without a table: what a new install starts from."""
    # SQLite would delete the log of an empty file on opening it.
    return not database.exists() or not database.stat().st_size or _ask(database, "SELECT 1 FROM sqlite_master") is None


def damage_in(database: Path) -> str | None:
    """The first thing that is wrong, in SQLite's terms."""
    if _log_loses_commits(log_of(database)):
        return f"{log_of(database).name} is damaged"
    if is_blank(database):
        return f"{database.name} is {'empty' if database.exists() else 'missing'}"
    verdict = _ask(database, "PRAGMA integrity_check(1)")
    return None if verdict == "ok" else verdict


def _ask(database: Path, query: str) -> str | None:
    """The first value that the query gives, or the damage that stopped it."""
    try:
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            row = connection.execute(query).fetchone()
    except sqlite3.OperationalError as error:
        # A lock or a folder's permissions are no fault of the file.
        if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
            raise
        return str(error)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        return str(error)
    return row and str(row[0])


def _log_loses_commits(log: Path) -> bool:
    """SQLite takes a bad checksum for a write that a power cut tore, and silently drops all that follows it."""
    try:
        content = log.read_bytes()
        # A log that changes meanwhile is being written, and was not read in one piece.
        return _hides_commits(content) and content == log.read_bytes()
    except FileNotFoundError:
        return False


def _hides_commits(log: bytes) -> bool:
    """Only the last commit can be torn, so two beyond a bad checksum mean that a saved result would go."""
    if len(log) <= _LOG_HEADER:
        return False
    order = _BYTE_ORDERS.get(log[:4])
    if order is None or (sums := _checksum(log[:24], order, (0, 0))) != struct.unpack_from(">2I", log, 24):
        # The header is on the disk before any frame is, so it cannot be torn: everything is lost.
        return True
    size, salt = _FRAME_HEADER + int.from_bytes(log[8:12]), log[16:24]
    is_sound, lost = True, 0
    for start in range(_LOG_HEADER, len(log) - size + 1, size):
        frame = log[start : start + size]
        # Frames with another salt are left over from before the last checkpoint.
        is_current = frame[8:16] == salt
        if is_sound:
            sums = _checksum(frame[:8] + frame[_FRAME_HEADER:], order, sums)
            is_sound = is_current and sums == struct.unpack_from(">2I", frame, 16)
        lost += not is_sound and is_current and any(frame[4:8])
    return lost > 1


def _checksum(data: bytes, order: str, sums: tuple[int, int]) -> tuple[int, int]:
    first, second = sums
    for even, odd in struct.iter_unpack(f"{order}2I", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return first, second

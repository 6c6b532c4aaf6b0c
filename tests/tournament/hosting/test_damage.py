"""SQLite's log, as a killed server leaves it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tournament.hosting.damage import damage_in, log_of

FRAME = 24 + 4096


@pytest.fixture
def database(tmp_path):
    """Its log holds five commits of one frame each, and then old frames from before a checkpoint."""
    with closing(sqlite3.connect(tmp_path / "live", isolation_level=None)) as live:
        live.executescript("PRAGMA page_size=4096; PRAGMA journal_mode=WAL; CREATE TABLE hands (points)")
        live.executescript(
            "INSERT INTO hands VALUES (1);" * 10
            + "PRAGMA wal_checkpoint(RESTART);"
            + "INSERT INTO hands VALUES (2);" * 5
        )
        for end in ("", "-wal"):
            shutil.copy(tmp_path / f"live{end}", tmp_path / f"db{end}")
    return tmp_path / "db"


def flip(file, place):
    content = bytearray(file.read_bytes())
    content[place] ^= 0xFF
    file.write_bytes(content)


def hands_in(database):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute("SELECT count(*) FROM hands").fetchone()[0]


def test_a_whole_log_is_sound(database):
    assert (damage_in(database), hands_in(database)) == (None, 15)


def test_a_last_commit_that_a_power_cut_tore_is_no_damage(database):
    flip(log_of(database), 32 + 4 * FRAME + 100)
    assert (damage_in(database), hands_in(database)) == (None, 14)


@pytest.mark.parametrize(
    ("place", "left"), [(0, 10), (17, 10), (32 + 2 * FRAME + 100, 12)], ids=["mark", "salt", "third frame"]
)
def test_a_log_that_would_silently_lose_commits_is_damaged(database, place, left):
    flip(log_of(database), place)
    assert (damage_in(database), hands_in(database)) == ("db-wal is damaged", left)

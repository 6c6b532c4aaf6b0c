import sqlite3
import threading
from contextlib import closing

import pytest

from tournament.hosting.backups import KEPT, PlayBackups, Reason, back_up


@pytest.fixture
def live(tmp_path):
    """A connection that stays open, so that what it wrote is still in the log."""
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode=WAL; CREATE TABLE hands (points); INSERT INTO hands VALUES (5)")
        yield connection


def hands_in(file):
    with closing(sqlite3.connect(file)) as connection:
        return [points for (points,) in connection.execute("SELECT points FROM hands")]


def backups_in(folder):
    return sorted((folder / "backups").glob("*"))


def test_a_backup_is_one_file_with_what_was_committed_and_no_more(live, tmp_path):
    live.execute("BEGIN IMMEDIATE")
    live.execute("INSERT INTO hands VALUES (7)")
    backup = back_up(tmp_path / "db", Reason.PLAY)
    assert backups_in(tmp_path) == [backup]
    assert hands_in(backup) == [5]


def test_only_the_newest_of_each_kind_are_kept(live, tmp_path, monkeypatch):
    monkeypatch.setitem(KEPT, Reason.PLAY, 2)
    upgrade = back_up(tmp_path / "db", Reason.UPGRADE)
    (mine := tmp_path / "backups/last-year-play.sqlite3").touch()
    played = [back_up(tmp_path / "db", Reason.PLAY) for _ in range(4)]
    assert backups_in(tmp_path) == [upgrade, *played[2:], mine]


def test_backups_follow_play_and_rest_with_it(live, tmp_path):
    states = iter(["start", "start", "a hand", "a hand"])
    exhausted = threading.Event()
    backups = PlayBackups(tmp_path / "db", lambda: next(states, None) or exhausted.set() or "a hand", seconds=0)
    backups.start()
    assert exhausted.wait(60)
    backups.stop()
    assert [hands_in(file) for file in backups_in(tmp_path)] == [[5]]


def test_a_failed_backup_is_reported_and_tried_again(live, tmp_path, caplog):
    backups = PlayBackups(tmp_path / "db", iter(["start", "a hand", "a hand"]).__next__)
    (tmp_path / "backups").touch()
    backups.catch_up()
    assert "The backup failed" in caplog.text
    (tmp_path / "backups").unlink()
    backups.catch_up()
    assert len(backups_in(tmp_path)) == 1


def test_damage_during_play_is_reported_and_pushes_out_no_good_copy(live, tmp_path, monkeypatch, caplog):
    monkeypatch.setitem(KEPT, Reason.PLAY, 1)
    good = back_up(tmp_path / "db", Reason.PLAY)
    live.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    (page_size,) = live.execute("PRAGMA page_size").fetchone()
    with (tmp_path / "db").open("r+b") as file:
        file.seek(page_size)
        file.write(b"x" * page_size)
    PlayBackups(tmp_path / "db", iter(["start", "a hand"]).__next__).catch_up()
    assert backups_in(tmp_path) == [good]
    assert "The database is damaged" in caplog.text

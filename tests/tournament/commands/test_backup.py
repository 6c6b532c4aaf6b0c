"""Through the real commands, on a data folder of their own."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.serving import free_port, manage, serving

pytestmark = pytest.mark.slow

DATABASE = "data/moemoe.sqlite3"
RENAME = "UPDATE tournament_tournament SET name = 'Renamed', stamp = lower(hex(randomblob(16)))"
FROM_THE_FUTURE = "INSERT INTO django_migrations (app, name, applied) VALUES ('tournament', '9999_later', '2099-01-01')"


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def event_name(file):
    return sql(file, "SELECT name FROM tournament_tournament")[0][0]


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    """While the site is served: a backup, a change, and an attempt to restore."""
    folder = tmp_path_factory.mktemp("day")
    with serving(folder) as site:
        assert manage(folder, "backup", "saved.sqlite3").returncode == 0
        sql(folder / DATABASE, RENAME)
        too_soon = manage(folder, "restore", "saved.sqlite3")
        site.process.terminate()
        site.rest_of_output()
    return folder, too_soon


@pytest.fixture
def folder(day, tmp_path):
    return shutil.copytree(day[0], tmp_path / "copy")


def test_restoring_needs_the_server_stopped(day):
    folder, too_soon = day
    assert (too_soon.returncode, event_name(folder / DATABASE)) == (2, "Renamed")
    assert "Stop serve" in too_soon.stderr


def test_serve_backs_up_the_last_changes_as_it_stops(folder):
    assert [event_name(file) for file in folder.glob("data/backups/*")] == ["Renamed"]


def test_a_restore_brings_back_the_backup_and_keeps_what_it_replaced(folder):
    assert manage(folder, "restore", "saved.sqlite3").returncode == 0
    assert event_name(folder / DATABASE) == "第１回モエモエ杯眼鏡選手権"
    assert sql(folder / DATABASE, "SELECT * FROM scoring_entry") == sql(
        folder / "saved.sqlite3", "SELECT * FROM scoring_entry"
    )
    assert [event_name(file) for file in folder.glob("data/backups/*before-restore*")] == ["Renamed"]


def test_a_damaged_database_can_be_restored(folder):
    (folder / DATABASE).write_bytes(b"damaged" * 1000)
    assert manage(folder, "restore", "saved.sqlite3").returncode == 0
    assert event_name(folder / DATABASE) == "第１回モエモエ杯眼鏡選手権"
    assert [file.read_bytes()[:7] for file in folder.glob("data/backups/*damaged*")] == [b"damaged"]


def test_half_a_backup_is_refused(folder):
    whole = (folder / "saved.sqlite3").read_bytes()
    (folder / "half.sqlite3").write_bytes(whole[: len(whole) // 2])
    answer = manage(folder, "restore", "half.sqlite3")
    assert (answer.returncode, event_name(folder / DATABASE)) == (2, "Renamed")
    assert "is damaged. Nothing was changed" in answer.stderr


def test_a_database_from_a_newer_release_is_neither_restored_nor_opened(folder):
    for file in ("saved.sqlite3", DATABASE):
        sql(folder / file, FROM_THE_FUTURE)
    for command in (["restore", "saved.sqlite3"], ["serve", "--port", str(free_port())]):
        answer = manage(folder, *command)
        assert (answer.returncode, event_name(folder / DATABASE)) == (2, "Renamed")
        assert "from a newer release" in answer.stderr


def test_an_older_database_is_backed_up_before_it_is_migrated(folder):
    sql(folder / DATABASE, "DROP TABLE django_session")
    sql(folder / DATABASE, "DELETE FROM django_migrations WHERE app = 'sessions'")
    with serving(folder) as site:
        assert "Renamed" in site.get("/t/glasses-2002/").text
    (backup,) = folder.glob("data/backups/*before-upgrade*")
    has_sessions = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    assert (sql(backup, has_sessions), sql(folder / DATABASE, has_sessions)) == ([(0,)], [(1,)])

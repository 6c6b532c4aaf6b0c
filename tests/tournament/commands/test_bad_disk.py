"""The real commands, on a database that has come to harm."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.serving import PATIENCE, environment, free_port, manage, manage_after, refusal, serving

pytestmark = pytest.mark.slow

DATABASE = "data/moemoe.sqlite3"
OLDER, SOUND, DAMAGED = (f"data/backups/2020010{day}-120000-000000-play.sqlite3" for day in (1, 2, 3))


def overwrite_a_page(file):
    """One that no start reads."""
    with closing(sqlite3.connect(file)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'django_session'").fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"x" * size)


def leave_a_log(file):
    """As a killed server does, with three commits in it."""
    log = file.with_name(f"{file.name}-wal")
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        for number in range(3):
            database.execute("UPDATE tournament_tournament SET name = ?", [f"Name {number}"])
        left = {each: each.read_bytes() for each in (file, log)}
    for each, content in left.items():
        each.write_bytes(content)
    return log


def damage_the_log(file):
    with leave_a_log(file).open("r+b") as log:
        log.seek(100)
        log.write(b"x" * 100)


def cut_to_nothing(file):
    file.write_bytes(b"")


def cut_in_half(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def lose_all_but_the_log(file):
    leave_a_log(file)
    file.unlink()


def remove(file):
    file.unlink()


def contents(folder):
    """Reading a database may leave an empty log and its index."""
    files = (file for file in folder.rglob("*.sqlite3*") if not file.name.endswith("-shm"))
    return {file: content for file in files if (content := file.read_bytes())}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    with serving(folder):
        pass
    (folder / "data/backups").mkdir(exist_ok=True)
    assert manage(folder, "backup", OLDER).returncode == 0
    for name in (SOUND, DAMAGED):
        shutil.copy(folder / OLDER, folder / name)
    overwrite_a_page(folder / DAMAGED)
    return folder


@pytest.fixture
def folder(played, tmp_path):
    return shutil.copytree(played, tmp_path / "copy")


def refusal_to_serve(folder):
    return refusal(manage(folder, "serve", "--port", str(free_port())))


@pytest.mark.parametrize(
    "harm", [overwrite_a_page, cut_in_half, cut_to_nothing, remove, damage_the_log, lose_all_but_the_log]
)
def test_serve_refuses_and_gives_the_command_that_restores_the_newest_sound_backup(folder, harm):
    harm(folder / DATABASE)
    before = contents(folder)
    message = refusal_to_serve(folder)
    assert contents(folder) == before
    assert "壊れていない最新のバックアップ" in message
    command = message.splitlines()[-1]
    assert command.endswith(f" restore {folder / SOUND}")

    subprocess.run(command, shell=True, env=environment(folder), check=True, capture_output=True, timeout=PATIENCE)
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("SELECT name FROM tournament_tournament").fetchall() == [
            ("第１回モエモエ杯眼鏡選手権",)
        ]


def test_without_a_sound_backup_serve_says_so_and_an_event_can_still_be_exported(folder):
    for name in (OLDER, SOUND, DATABASE):
        overwrite_a_page(folder / name)
    assert "There is no sound backup here" in refusal_to_serve(folder)
    assert "眼鏡選手権" in manage(folder, "export_event", "glasses-2002", "-").stdout


@pytest.mark.parametrize("command", [("api_token", "alice"), ("export_event", "glasses-2002", "-")])
def test_no_other_command_takes_a_lost_database_for_a_new_install(folder, command):
    cut_to_nothing(folder / DATABASE)
    assert SOUND in refusal(manage(folder, *command))
    assert (folder / DATABASE).read_bytes() == b""


def test_damage_is_not_backed_up_over_a_good_copy(folder):
    overwrite_a_page(folder / DATABASE)
    assert "is damaged" in refusal(manage(folder, "backup", OLDER))
    assert (folder / OLDER).read_bytes() == (folder / SOUND).read_bytes()


def test_a_damaged_backup_is_not_restored(folder):
    before = contents(folder)
    assert "is damaged. Nothing was changed" in refusal(manage(folder, "restore", DAMAGED))
    assert contents(folder) == before


@pytest.mark.skipif(sys.platform == "win32", reason="Limits the size of a file.")
@pytest.mark.parametrize("command", [("export_event", "glasses-2002"), ("backup",)])
def test_a_disk_that_fills_half_way_leaves_the_older_file_untouched(folder, command):
    (older := folder / "older").write_text("last week's")
    with closing(sqlite3.connect(folder / DATABASE, isolation_level=None)) as database:
        database.execute("UPDATE tournament_tournament SET description = ?", ["long " * 10_000])
    # Room for SQLite's index of 32 KB, and not for an archive or a backup.
    cramped = manage_after("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2**15, 2**15))")
    assert "older" in refusal(manage(folder, *command, "older", command=cramped))
    assert older.read_text() == "last week's"
    assert sorted(file.name for file in folder.iterdir()) == ["data", "older"]


def test_an_event_is_not_exported_over_the_database(folder):
    assert "is the database itself" in refusal(manage(folder, "export_event", "glasses-2002", DATABASE))
